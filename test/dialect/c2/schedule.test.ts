import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupedAlike, usesNotDominated } from '../../../bench/c2-estimate.ts';
import { checkPhase } from '../../../src/dialect/c2/check.ts';
import { blocksOf, blocksOfAllNodes } from '../../../src/dialect/c2/schedule.ts';
import type { Schedule } from '../../../src/dialect/control-flow.ts';
import { isUnreached } from '../../../src/graph/blocks.ts';
import { DominatorTree } from '../../../src/graph/dominators.ts';
import type { Phase } from '../../../src/model/phase.ts';
import { phasesOf } from '../../compare/compilations.ts';
import { phase, phaseOf } from '../../dumps.ts';

function expectEachNodeOnce(phase: Phase, { blocks }: Schedule) {
  expect(blocks.flatMap(({ nodes }) => nodes).sort()).toEqual(phase.ids.toSorted());
}

test.each(['jdk25/saxpy', 'jdk25/escape', 'jdk25/branches', 'jdk25/fold', 'jdk17/branches', 'jdk11/saxpy'])(
  'the estimated blocks of %s are C2’s, and definitions dominate uses in every phase',
  async (name) => {
    const phases = await phasesOf(`${name}.xml.gz`);
    const { alike, all } = groupedAlike(phases.find(({ name }) => name === 'Global code motion')!);
    expect(alike / all).toBeGreaterThanOrEqual(0.99);
    for (const phase of phases) {
      expectEachNodeOnce(phase, blocksOfAllNodes(phase));
      expect(usesNotDominated(phase), phase.name).toEqual([]);
    }
  },
);

test('a value sinks to the common dominator of its uses, and dead code is set apart', () => {
  const { blocks, estimated } = blocksOf(
    phase(`0 Root 0 20 21; 3 Start 3 0; 5 Parm 3 category=control; 6 Parm 3; 7 NegI _ 6; 8 AbsI _ 6; 9 Halt
      10 If 5 6; 11 IfTrue 10; 12 IfFalse 10; 20 Return 11 7 8; 21 Return 12 8`),
  );
  const blockOf = (id: string) => blocks.find(({ nodes }) => nodes.includes(id))!;
  expect(estimated).toBe(true);
  expect(blockOf('7').nodes).toEqual(['7', '20']);
  expect(blockOf('8').nodes).toEqual(['3', '5', '6', '8', '10', '11', '12']);
  expect(isUnreached(blockOf('9'))).toBe(true);
});

test('the dump’s own blocks are used unless an estimate is asked for', async () => {
  const final = await phaseOf('jdk25/branches.xml.gz');
  expect(blocksOf(final)).toEqual({ blocks: final.blocks, estimated: false });
  expect(blocksOf(final, { estimate: true }).estimated).toBe(true);
});

test('any graph, however broken, is scheduled and checked', () => {
  const opcode = fc.constantFrom('Root', 'Start', 'Region', 'Loop', 'Phi', 'If', 'IfTrue', 'Proj', 'Return', 'AddI');
  const nodes = fc.array(fc.tuple(opcode, fc.array(fc.oneof(fc.nat(14), fc.constant('_')), { maxLength: 4 })), {
    maxLength: 14,
    size: 'max',
  });
  const property = fc.property(nodes, (nodes) => {
    const graph = phase(nodes.map((parts, id) => [id, ...parts.flat()].join(' ')).join(';'));
    expectEachNodeOnce(graph, blocksOf(graph));
    for (const { message } of checkPhase(graph)) expect(message).not.toContain('undefined');
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test('a deep graph overflows nothing', () => {
  const chain = Array.from({ length: 30_000 }, (_, i) => `${i + 2} Region ${i + 2} _ ${i + 1} is_block_start=true`);
  const deep = phase(`0 Root 0 99999; 1 Start 1 0; ${chain.join(';')}; 99999 Return 30001`);
  expect(blocksOf(deep).blocks).toHaveLength(30_002);
  expect(checkPhase(deep)).toEqual([]);
});

test('a vertex dominates those that cannot be reached without it', () => {
  const reachedWithout = (successors: number[][], removed: number) => {
    const reached = new Set(removed === 0 ? [] : [0]);
    for (const vertex of reached) for (const next of successors[vertex]) if (next !== removed) reached.add(next);
    return reached;
  };
  const graphs = fc.array(fc.array(fc.nat(9), { maxLength: 3 }), { minLength: 10, maxLength: 10 });
  const property = fc.property(graphs, (successors) => {
    const [tree, reached] = [new DominatorTree(successors), [...reachedWithout(successors, -1)]];
    for (const upper of reached) {
      const others = reachedWithout(successors, upper);
      expect(reached.filter((lower) => tree.dominates(upper, lower))).toEqual(
        reached.filter((lower) => !others.has(lower)),
      );
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
