import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function complaintsAbout(filePath: string, imported: string) {
  const [{ messages }] = await eslint.lintText(`export type * from '${imported}';\n`, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['src/query/new.ts', '../dialect/dialect.ts', []],
  ['src/query/new.ts', '../dialect/c2/c2.ts', ['imports/layers']],
  ['src/render/new.ts', '../dialect/registry.ts', ['imports/layers']],
  ['src/analysis/new.ts', '../dialect/c2/c2.ts', ['imports/layers']],
  ['src/dialect/other/new.ts', '../c2/c2.ts', ['imports/layers']],
  ['src/read/new.ts', '../dialect/dialect.ts', ['imports/layers']],
  ['src/analysis/new.ts', 'node:fs', ['no-restricted-imports']],
  ['app/state/new.ts', '../workers/worker.ts', ['imports/layers']],
  ['app/actions/new.ts', '../state/app.svelte.ts', []],
  ['src/compare/changes.ts', './compare.ts', ['imports/no-cycles']],
])('%s importing %s breaks %j', async (file, imported, rules) => {
  expect(await complaintsAbout(file, imported)).toEqual(rules);
});
