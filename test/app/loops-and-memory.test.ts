import { expect, test } from 'vitest';
import { LOOP_AND_MEMORY_ACTIONS } from '../../app/actions/loops-and-memory.ts';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { dominators } from '../../src/analysis/dominators.ts';
import { phaseSourceOf } from '../../src/analysis/loaded-phase.ts';
import { loops } from '../../src/analysis/loops.ts';
import { showGraph } from '../../src/analysis/shown-graph.ts';
import { rowWithIdx } from '../../src/model/node-index.ts';
import { compilationOf, phaseOf } from '../dumps.ts';
import { explore } from './fake-browser.ts';

async function exploreNode(name: string, position: number, idx: number) {
  const graph = await phaseOf(name, position);
  const page = await explore(name, `p=${position}&select=${position}:${graph.ids[rowWithIdx(graph, String(idx))!]}`);
  await expect.poll(() => page.app.inspection.details.value?.facts).toBeDefined();
  const labels = (refs: readonly { id: string }[]) => refs.map(({ id }) => graph.property(graph.rowOf(id)!, 'idx'));
  return { page, labels };
}

test("a node's loop is selected with its head last, and extracted", async () => {
  const { page, labels } = await exploreNode('jdk25/saxpy.xml.gz', 90, 944);
  await page.do(LOOP_AND_MEMORY_ACTIONS.extractLoop);
  expect(page.view.only).toHaveLength(26);
  await page.do(LOOP_AND_MEMORY_ACTIONS.selectLoop);
  expect([page.view.selection.length, labels(page.view.selection).at(-1)]).toEqual([26, '1048']);
});

test('a picked loop is still the inspected one after C2 has replaced its head', async () => {
  const { page } = await exploreNode('jdk25/wide-index.xml.gz', 1, 2045);
  await page.do(LOOP_AND_MEMORY_ACTIONS.selectLoop, NAVIGATION_ACTIONS.nextPhase);
  expect(page.app.inspection.details.value?.facts?.node.label).toBe('3667 CountedLoop');
});

test('of several selected nodes, the inspector shows one that the phase still has', async () => {
  const page = await explore('jdk25/live-oops.xml.gz', 'p=1');
  const [first, second] = await Promise.all([1, 2].map((position) => phaseOf('jdk25/live-oops.xml.gz', position)));
  const kept = first.ids.find((id) => second.rowOf(id) !== undefined)!;
  await page.select(
    kept,
    ...first.ids.filter((id) => second.rowOf(id) === undefined && first.uses(first.rowOf(id)!).length === 0),
  );
  expect(page.view.selection.length).toBeGreaterThan(1);
  await page.do(NAVIGATION_ACTIONS.nextPhase);
  expect(page.app.inspection.details.value?.facts?.node.ref.id).toBe(kept);
});

test("a load's slice is extracted with the phi on the way", async () => {
  const { page, labels } = await exploreNode('jdk25/wide-index.xml.gz', 1, 1890);
  await page.do(LOOP_AND_MEMORY_ACTIONS.extractSlice);
  expect(labels(page.view.only!).sort()).toEqual(['1468', '1601', '1625', '1890']);
});

test('compared dominator trees mark new blocks, and those with another dominator', async () => {
  const source = phaseSourceOf([await compilationOf('jdk25/saxpy.xml.gz')]);
  const comparison = { compilation: null, phase: 26, bookkeeping: false };
  const { now, before } = dominators(await showGraph(source, { compilation: '1', phase: 27, comparison }));
  const heads = now.rows.flatMap(({ heads, change }) => (heads ? [`${heads} ${change}`] : []));
  expect(heads).toEqual(
    expect.arrayContaining(['pre loop 463 added', 'post loop 345 added', 'main loop 229 undefined']),
  );
  const rewired = (rows: typeof now.rows) => rows.filter(({ change }) => change === 'rewired').length;
  expect(rewired(now.rows)).toBeGreaterThan(0);
  expect(rewired(before!.rows)).toBe(rewired(now.rows));
});

test.each([
  ['jdk25/fold.xml.gz', 'This phase has no loops.'],
  ['derived/cut-mid-tag.xml', 'the rest is unknown'],
  ['text/loop-opts.txt', 'the rest is unknown'],
])('the Loops panel says of %s: %s', async (name, note) => {
  const compilation = await compilationOf(name);
  const ref = { compilation: '1', phase: compilation.phases.length, comparison: null };
  expect(await loops(await showGraph(phaseSourceOf([compilation]), ref))).toEqual({
    loops: [],
    note: expect.stringContaining(note),
  });
});
