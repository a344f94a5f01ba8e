import { expect, test } from 'vitest';
import { blockLiveness, nodeLiveness } from '../../../src/dialect/c2/liveness.ts';
import { registerOf } from '../../../src/dialect/c2/registers.ts';
import { blockFrequency } from '../../../src/dialect/c2/schedule.ts';
import { plainBlock } from '../../../src/graph/blocks.ts';
import { spillCopiesOf } from '../../../src/dialect/c2/spills.ts';
import { buildPhase } from '../../../src/model/phase.ts';
import { phasesOf } from '../../compare/compilations.ts';
import { phase } from '../../dumps.ts';

const phases = await phasesOf('jdk25/spills.xml.gz');
const final = phases.at(-1)!;

test('liveness is walked back from the end of a block', () => {
  const picture = phase(
    '1 load lrg=1; 2 load lrg=2; 3 Phi _ 1 2 lrg=3; 4 load lrg=4; 5 add _ 3 4 lrg=5; 6 add _ 5 4 lrg=6',
  );
  const nodes = picture.rows.map((row) => ({ id: picture.ids[row], properties: picture.properties(row) }));
  const block = { ...plainBlock('1', ['3', '4', '5', '6'], []), liveOut: ['6', '7'] };
  const masks = { 3: '[RAX]', 4: '[RAX-RBX]', 5: '[RAX]', 6: '[RAX]', 7: '[rS8]' };
  const liveRanges = Object.entries(masks).map(([id, mask]) => ({ id, properties: new Map([['mask', mask]]) }));
  const graph = buildPhase(nodes, { name: '', edges: picture.edges, blocks: [block], liveRanges });
  const at = (id: string) => nodeLiveness(graph, graph.rowOf(id)!);
  expect(at('3')).toEqual({ defines: '3', uses: [], joins: ['1', '2'], kills: [], liveAfter: ['3', '7'] });
  expect(at('5')).toEqual({ defines: '5', uses: ['3', '4'], joins: [], kills: ['3'], liveAfter: ['4', '5', '7'] });
  expect(blockLiveness(graph, graph.blocks[0])).toMatchObject({ liveIn: ['7'], pressure: { integer: 2, float: 0 } });
});

test('what is live into a block is live out of each block before it', () => {
  const initial = phases.find(({ liveRanges }) => liveRanges.length > 0)!;
  const liveIn = new Map(initial.blocks.map((block) => [block.name, blockLiveness(initial, block)!.liveIn]));
  for (const { successors, liveOut } of initial.blocks) {
    expect(liveOut).toEqual(expect.arrayContaining(successors.flatMap((name) => liveIn.get(name)!)));
  }
});

test('before spilling, the loop wants more than the 13 registers that C2 has on x86-64', () => {
  const initial = phases.find(({ liveRanges }) => liveRanges.length > 0)!;
  expect(Math.max(...initial.blocks.map((block) => blockLiveness(initial, block)!.pressure.integer))).toBeGreaterThan(
    13,
  );
  expect(blockLiveness(final, final.blocks[0])).toBeUndefined();
});

test('no register is shown until the allocator has chosen it', () => {
  for (const one of phases.filter(({ liveRanges }) => liveRanges.length > 0)) {
    expect(one.rows.flatMap((row) => registerOf(one, row) ?? []).filter((name) => !/^L\d+$/.test(name))).toEqual([]);
  }
  expect(final.rows.map((row) => registerOf(final, row))).toEqual(expect.arrayContaining(['RAX', 'rsp + #40']));
});

test('spill copies are listed from the hottest block down', () => {
  const copies = spillCopiesOf(final);
  expect(copies).toHaveLength(final.rows.filter((row) => final.opcode(row).endsWith('SpillCopy')).length);
  const frequencies = copies.map(({ frequency }) => frequency ?? -1);
  expect(frequencies).toEqual(frequencies.toSorted((a, b) => b - a));
  expect(frequencies[0]).toBe(Math.max(...final.blocks.map((block) => blockFrequency(final, block) ?? 0)));
  expect(copies).toContainEqual(expect.objectContaining({ kind: 'store', from: 'RAX', to: 'rsp + #40' }));
});
