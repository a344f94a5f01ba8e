import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import type { Driver } from '../../scripts/drive.ts';
import { explore, heading, phaseTitle } from './explorer.ts';

async function violations({ page }: Driver) {
  if (await page.evaluate(() => !('axe' in globalThis))) await page.evaluate(axe.source);
  const results = await page.evaluate(() =>
    (globalThis as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] }),
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

describe.each(['light', 'dark'] as const)('in the %s theme', (colorScheme) => {
  const open = () => explore([], 'p=33&from=26&select=33:24', { colorScheme });

  test.each([
    [['Loops', 'Code', 'Changes', 'Filters']],
    [['Phase', 'Search', 'Dominators', 'Notes']],
    [['Maps', 'Spills', 'Check']],
  ])('the panels %j pass axe-core, and fit 1280×720', async (tools) => {
    const app = await open();
    for (const tool of tools) {
      await app.openPanel(tool);
      expect(await violations(app), tool).toEqual([]);
    }
    const outside = await app.page
      .locator('header button, [role=tab], footer > *')
      .evaluateAll((all) =>
        all
          .filter((one) => one.getBoundingClientRect().right > 1280 || one.getBoundingClientRect().bottom > 720)
          .map((one) => one.outerHTML),
      );
    expect(outside).toEqual([]);
  });

  test('the dialogs pass axe-core', async () => {
    const app = await open();
    for (const words of [
      'command palette',
      'keyboard shortcuts',
      'save graphs',
      'make a dump',
      'any depth',
      'write a filter',
    ]) {
      if (words === 'command palette') await app.press('Control+k');
      else await app.command(words);
      await app.page.getByRole('dialog').waitFor();
      expect(await violations(app), words).toEqual([]);
      await app.press('Escape');
    }
  });

  test('the Profile panel and the Overview pass axe-core', async () => {
    const app = await explore(['recordings/hot.xml.gz', 'recordings/hot.jfr.gz'], '', { colorScheme });
    await app.openPanel('Profile');
    expect(await violations(app), 'Profile').toEqual([]);
    await app.click('Overview');
    await app.page.getByRole('gridcell').first().waitFor();
    expect(await violations(app), 'Overview').toEqual([]);
  });
});

test('works from the keyboard alone', async () => {
  const app = await explore('jdk25/live-oops.xml.gz', 'p=1');
  await app.press('p', 'ArrowDown');
  await expect.poll(() => phaseTitle(app)).toBe('After Parsing');
  await app.press('Control+f');
  await app.page.keyboard.type('name=LoadRange');
  await app.press('Enter', 'Escape', 'Escape');
  await expect.poll(() => heading(app)).toBe('105 LoadRange');
  await app.press('Control+ArrowRight', 'Control+k');
  await app.page.keyboard.type('extract the sel');
  await app.press('Enter');
  await app.page.getByText('1 extracted').waitFor();
  await expect.poll(() => phaseTitle(app)).toBe('Before Iter GVN');
  await app.press('?');
  await expect.poll(() => app.page.getByRole('dialog').innerText()).toContain('Ctrl+X');
});
