import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FILTERS, findFilter } from '../../src/diagram/catalogue.ts';
import type { Diagram } from '../../src/diagram/diagram.ts';
import { buildPhase } from '../../src/model/phase.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';
import { boxes, branch, DEFAULT_FILTERS, draw, edges, figure, foldedNodes, picture } from './pictures.ts';

const filters = DEFAULT_FILTERS;

test('with no filters there is every node, edge and input', async () => {
  const real = await phaseOf('jdk25/saxpy.xml.gz', 65);
  const { figures, connections } = await draw(real);
  expect(figures.map(({ id, inputs, outputs }) => [id, inputs.length, outputs.length])).toEqual(
    real.rows.map((row) => [real.ids[row], real.inputs(row).length, 1]),
  );
  expect(connections.map(({ from, to, toSlot }) => [figures[from].id, figures[to].id, toSlot])).toEqual(
    real.edges.map(({ from, to, index }) => [from, to, index]),
  );
  expect(connections.some(({ back, from, to }) => back && from !== to)).toBe(true);
  expect(new Set(connections.map(({ spine }) => spine))).toEqual(new Set([0, 1, 2]));
});

test('the readable picture folds and drops the plumbing', async () => {
  const diagram = await draw(branch, { filters });
  expect(picture(diagram)).toEqual([
    '() 0 Root (.)',
    '(.) 2 Start (C)',
    '(P0 3) 7 CmpI (<)',
    '(. .) 9 If (F T)',
    '(. P0) 12 Return ()',
    '(. 3) 13 CallStaticJava (.)',
    '(.) 14 Halt ()',
  ]);
  expect(edges(diagram)).toBe('0>2 3>9 8>9 10>12 11>13 13>14');
  expect(figure(diagram, '13').inputs.map(({ index }) => index)).toEqual([0, 3]);
});

test('text is printable, in lines, and never shortened', async () => {
  const long = 'x'.repeat(500);
  const diagram = await draw(phase(`1 A\u0007 spec=${long}`), { template: '[name]\n[spec]\n[absent]' });
  expect(diagram.figures[0].lines).toEqual(['A\\u0007', long]);
  expect((await draw(phase('1 A'), { template: '' })).figures[0].lines).toEqual(['']);
});

test('both edges into one input are kept, as in an overlay', async () => {
  const plain = phase('1 ConI dump_spec=#int:1; 2 ConI dump_spec=#int:2; 3 AddI _ 1 1; 4 A; 5 Proj 3');
  const overlay = buildPhase(
    plain.rows.map((row) => ({ id: plain.ids[row], properties: plain.properties(row) })),
    { name: '', edges: [...plain.edges, { from: '2', to: '3', index: 2 }, { from: '4', to: '5', index: 0 }] },
  );
  const diagram = await draw(overlay, { filters, problems: [] });
  expect(edges(diagram)).toBe('1>3 3>5 2>3 4>5');
  expect(picture(diagram)).toContain('(1 . .) 3 AddI (.)');
});

test('a node with a warning is neither folded nor dropped', async () => {
  const problems = ['10', '4'].map((node) => ({ node, message: 'odd' }));
  const diagram = await draw(branch, { filters, problems });
  expect(diagram.figures.filter(({ warning }) => warning === 'odd').map(({ id }) => id)).toEqual(['4', '10']);
});

describe('an extraction', () => {
  const extracted = (only: string[] | null, more = {}, reveal: string[] = []) =>
    draw(branch, { filters, reveal, extraction: { only, hidden: [], frontier: true, ...more } });

  test('has a faint frontier, also through slots', async () => {
    const diagram = await extracted(['9']);
    expect(boxes(diagram)).toBe('2? 7? 9 12? 13?');
    expect(boxes(await extracted(['9', '12', 'absent'], { frontier: false }))).toBe('9 12');
  });

  test('leaves out the edges within its frontier', async () => {
    expect(edges(await extracted(['7', '14', '12']))).toBe('8>9 10>12 13>14');
  });

  test.each(['6', '10', '4'])('of the folded or dropped node %s shows it', async (id) => {
    expect(boxes(await extracted([id], { frontier: false }))).toBe(id);
  });

  test('hides a box with its output slots', async () => {
    const diagram = await extracted(null, { hidden: ['9', '6'] });
    expect(boxes(diagram)).toBe('0 2 7 12 13 14');
    expect(foldedNodes(diagram).map(({ label }) => label)).toEqual(['C', 'P0', '<', 'P0']);
  });

  test('gives way to a search hit', async () => {
    expect(boxes(await extracted(['14'], { frontier: false, hidden: ['12'] }, ['12', '6', '5']))).toBe('6 12 14');
  });
});

describe('blocks', () => {
  test('the cfg view lists what C2 scheduled, in order and unfolded', async () => {
    const final = await phaseOf('jdk25/live-oops.xml.gz');
    const diagram = await draw(final, { view: 'cfg', filters });
    expect(diagram.blocks.map((block) => block.figures.map((at) => diagram.figures[at].id))).toEqual(
      final.blocks.map(({ nodes }) => nodes),
    );
    expect(diagram.blocks.map(({ successors }) => successors.map((at) => diagram.blocks[at].name))).toEqual(
      final.blocks.map(({ successors }) => successors),
    );
    expect(foldedNodes(diagram)).toEqual([]);
    expect(diagram.blocksEstimated).toBe(false);
    expect(diagram.blocks[1].frequency).toBeGreaterThan(0);
  });

  test('the blocks view has every node, and says when it estimates', async () => {
    const final = await phaseOf('jdk25/live-oops.xml.gz');
    expect((await draw(final, { view: 'blocks' })).figures).toHaveLength(final.size);
    expect((await draw(branch, { view: 'blocks' })).blocksEstimated).toBe(true);
  });

  test('given blocks are used, even if they omit nodes', async () => {
    const block = { name: 'x', nodes: ['9', '7'], successors: ['gone'], liveOut: [], properties: new Map() };
    const blocks = { blocks: [block], estimated: false };
    expect(boxes(await draw(branch, { view: 'cfg', blocks }))).toBe('7 9');
    expectSound(await draw(branch, { view: 'blocks', blocks }), 'blocks');
  });
});

test('a filter is found by id or title, and a miss lists the candidates', () => {
  for (const entry of FILTERS) expect(findFilter(entry.title.toUpperCase())).toBe(findFilter(entry.id));
  expect(() => findFilter('data')).toThrow(/:\n {2}hide-data-subgraph\n {2}hide-data-edges$/);
});

function expectSound(diagram: Diagram, view: string) {
  const { figures, connections, blocks } = diagram;
  const faults = connections.filter(({ from, fromSlot, to, toSlot, edge }) => {
    const [source, target] = [figures[from].outputs[fromSlot], figures[to].inputs[toSlot]];
    const isRight = (source.folded ?? figures[from]).id === edge.from && figures[to].id === edge.to;
    return !isRight || target.index !== edge.index || target.folded;
  });
  expect(faults).toEqual([]);
  const placed = blocks.flatMap((block) => block.figures).sort((a, b) => a - b);
  expect(placed).toEqual(view === 'sea' ? [] : [...figures.keys()]);
  expect(blocks.flatMap(({ successors }) => successors).filter((at) => !blocks[at])).toEqual([]);
  const texts = [...figures.flatMap(({ details }) => details), ...foldedNodes(diagram).map(({ label }) => label)];
  expect(texts.filter((text) => !text.trim() || text.length > 64)).toEqual([]);
}

test.each([
  'jdk25/spills.xml.gz',
  'jdk25/escape.xml.gz',
  'jdk17/branches.xml.gz',
  'jdk11/text.xml',
  'derived/broken-graphs.xml',
  'derived/wide-ids.xml',
])('any filters in any order, view and extraction give a sound diagram of %s', async (name) => {
  const compilation = await compilationOf(name);
  const some = fc.array(fc.nat(), { maxLength: 6 });
  const choices = fc.record({
    position: fc.integer({ min: 1, max: compilation.phases.length }),
    chosen: fc.shuffledSubarray(FILTERS.map(({ id }) => id)),
    most: fc.constantFrom(4, 8, FILTERS.length),
    readable: fc.boolean(),
    only: fc.option(some, { freq: 2 }),
    hidden: some,
    reveal: some,
    frontier: fc.boolean(),
  });
  const property = fc.asyncProperty(choices, async ({ position, chosen, most, readable, frontier, ...picks }) => {
    const real = await compilation.readPhase(position);
    const ids = (numbers: number[]) => numbers.map((number) => real.ids[number % real.size]);
    const extraction = { only: picks.only && ids(picks.only), hidden: ids(picks.hidden), frontier };
    const options = { filters: [...(readable ? filters : []), ...chosen.slice(0, most)], extraction };
    for (const view of ['sea', 'blocks', 'cfg'] as const) {
      const diagram = await draw(real, { ...options, view, reveal: ids(picks.reveal) });
      expectSound(diagram, view);
      const shown = new Set([...diagram.figures, ...foldedNodes(diagram)].map(({ id }) => id));
      expect(ids(picks.reveal).filter((id) => !shown.has(id))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test('a long gap among the inputs takes 16 slots, and the edge after it keeps its number', async () => {
  const { figures, connections } = await draw(phase(`1 ConI; 2 AddI _ 1 ${'_ '.repeat(5000)}1`));
  expect(figures[1].inputs.map(({ index }) => index)).toEqual([...new Array(18).keys(), 5002]);
  expect(connections.map(({ toSlot, edge }) => [toSlot, edge.index])).toEqual([
    [1, 1],
    [18, 5002],
  ]);
});

test('a readable MergeMem shows its base and the slices that differ from it', async () => {
  const memory = phase('1 Con type=top; 2 StoreI; 3 StoreL; 4 MergeMem _ 1 2 1 1 3 2 1');
  const { figures } = await draw(memory, { filters: ['simplify-graph'] });
  expect(figures.at(-1)!.inputs).toEqual([{ index: 2 }, { index: 5 }]);
});
