import { expect, test } from 'vitest';
import { openPaste } from '../../app/actions/paste.ts';
import { explore } from './fake-browser.ts';

const PASTE = '> 23  AddI  === _ 10 11  [[ 24 ]]  !jvms: Test::test @ bci:2 (line 17)';

test('a paste opens in a new tab, and the open dump stays', async () => {
  const page = await explore('jdk25/fold.xml.gz');
  await page.do({ title: '', run: (app) => openPaste(app, PASTE) });
  expect(page.app.workspace.current.tabs).toHaveLength(2);
  expect(page.app.dumps.listing.compilations.map(({ name }) => name)).toEqual([
    expect.stringContaining('Demo.fold'),
    'Test::test',
  ]);
  expect(page.boxes).toContain('23 AddI');
});
