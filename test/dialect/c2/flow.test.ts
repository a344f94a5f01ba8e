import { expect, test } from 'vitest';
import { spineOf } from '../../../src/dialect/c2/flow.ts';
import { phaseOf } from '../../dumps.ts';

test('the likeliest way goes through parse predicates, and not around them', async () => {
  const phase = await phaseOf('jdk25/branches.xml.gz', 2);
  const intoPredicates = phase.edges.filter(
    ({ to, index }) => index === 0 && phase.opcode(phase.rowOf(to)!) === 'ParsePredicate',
  );
  expect(intoPredicates.length).toBeGreaterThan(1);
  expect(intoPredicates.map((edge) => spineOf(phase, edge))).toEqual(intoPredicates.map(() => 2));
});
