import { expect, test } from 'vitest';
import { graal } from '../../../src/dialect/graal/graal.ts';
import { codeLinesOf } from '../../../src/dialect/listing.ts';
import { clamp, sumOfSquares } from '../../read/bgv/graphs.ts';
import { graalPhase } from './phases.ts';

const phases = { sum: await graalPhase(sumOfSquares({ scheduled: true })), clamp: await graalPhase(clamp) };

test.each([
  ['sum', '15 = Constant 1'],
  ['sum', '20 = Add 7, #1'],
  ['sum', '7 = ValuePhi #0 (B0), 20 (B2)'],
  ['sum', '14 If: if (7 < 9) B2 else B3'],
  ['sum', '21 LoopEnd: goto B1'],
  ['sum', '2 FrameState @Squares.sum:0 [1]'],
  ['clamp', '5 FixedGuard: trap TransferToInterpreter unless (4)'],
] as const)('a listing of %s has the line %s', (name, line) => {
  const phase = phases[name];
  const codeOf = codeLinesOf(graal, phase, graal.controlFlow.blocksOf(phase).blocks);
  expect(codeOf(phase.rowOf(line.split(' ')[0])!)).toBe(line);
});
