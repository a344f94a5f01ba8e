import { expect, test } from 'vitest';
import { graph, truffleDump } from '../read/bgv/graphs.ts';
import { BgvWriter } from '../read/bgv/writer.ts';
import { FakeBrowser } from './fake-browser.ts';

test('a Truffle dump opens at its code, and not at the trees before it', async () => {
  const page = await new FakeBrowser({ 'clamp.bgv': truffleDump() }).visit('');
  expect(page.boxes).toContain('9 If');
});

test('a large tree is drawn whole, since it has no control flow to fold by', async () => {
  const lines = Array.from(
    { length: 401 },
    (_, id) => `${id} Ast label=N${id < 200 ? ` children=${2 * id + 1},${2 * id + 2}` : ''}`,
  );
  const page = await new FakeBrowser({ 'ast.bgv': new BgvWriter().graph('AST', graph(lines.join(';'))).bytes }).visit(
    '',
  );
  expect(page.boxes).toHaveLength(401);
});
