import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLoopForest, NO_LOOP } from '../../src/graph/loop-forest.ts';

function reachable(successors: number[][], starts: number[], isAllowed: (vertex: number) => boolean = () => true) {
  const seen = new Set(starts.filter(isAllowed));
  for (const vertex of seen) for (const next of successors[vertex]) if (isAllowed(next)) seen.add(next);
  return seen;
}

const graphs = fc
  .integer({ min: 1, max: 12 })
  .chain((size) => fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));

test('each loop is the cycles through its head that avoid the heads around it', () => {
  const check = (successors: number[][]) => {
    const { heads, enclosing, irreducible } = findLoopForest(
      successors.length,
      [0],
      (vertex: number) => successors[vertex],
    );
    const live = reachable(successors, [0]);
    const around = (vertex: number): number[] =>
      enclosing[vertex] === NO_LOOP ? [] : [enclosing[vertex], ...around(enclosing[vertex])];
    for (const vertex of live) {
      const outer = around(vertex);
      const isAllowed = (other: number) => !outer.includes(other);
      const onward = reachable(successors, successors[vertex], isAllowed);
      expect(heads.includes(vertex)).toBe(onward.has(vertex));
      if (!onward.has(vertex)) continue;
      const body = [...live].filter((other) => other === vertex || around(other).includes(vertex));
      const cycles = [...onward].filter((other) => reachable(successors, [other], isAllowed).has(vertex));
      expect(new Set(body)).toEqual(new Set(cycles));
      const entered = [...live].filter((other) => !body.includes(other)).flatMap((other) => successors[other]);
      expect(irreducible.has(vertex)).toBe(entered.some((target) => target !== vertex && body.includes(target)));
    }
  };
  fc.assert(fc.property(graphs, check), { seed: 14, numRuns: 500 });
});

test('loops may nest deeper than the stack', () => {
  const depth = 50_000;
  const successorsOf = (vertex: number) => {
    const onward = vertex + 1 < 2 * depth ? [vertex + 1] : [];
    return vertex < depth ? onward : [...onward, 2 * depth - 1 - vertex];
  };
  const { heads, enclosing } = findLoopForest(2 * depth, [0], successorsOf);
  expect(heads).toHaveLength(depth);
  expect(enclosing[depth - 1]).toBe(depth - 2);
});
