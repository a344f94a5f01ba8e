import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { sample } from './dumps.ts';

test.each([
  [0, 'jdk25/escape.xml.gz'],
  [1, 'recordings/hot.xml.gz'],
])("the manual's example %i prints what the manual says", (at, name) => {
  const page = readFileSync(new URL('../docs/library.md', import.meta.url), 'utf8');
  const [code, output] = [...page.matchAll(/```\w+\n(.*?)```/gs)].map(([, block]) => block).slice(2 * at);
  // Within the package its own name leads to the build, through the `exports` that users meet.
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const args = ['--input-type=module', '-', sample(name)];
  expect(spawnSync(process.execPath, args, { cwd, input: code, encoding: 'utf8' })).toMatchObject({
    stdout: output,
    stderr: '',
  });
});
