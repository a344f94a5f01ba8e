import { expect, test } from 'vitest';
import { blockLiveness, nodeLiveness } from '../../../src/dialect/c2/liveness.ts';
import { safepointsOf, traceOf } from '../../../src/dialect/c2/oopmaps.ts';
import { operandCountOf, operandsOf } from '../../../src/dialect/c2/precedence-edges.ts';
import { idxOf, rowWithIdx } from '../../../src/model/node-index.ts';
import type { Phase } from '../../../src/model/phase.ts';
import { phaseOf } from '../../dumps.ts';
import { draw, shapesOf } from '../../render/pictures.ts';

const operands = (phase: Phase, idx: string) =>
  operandsOf(phase, rowWithIdx(phase, idx)!)
    .map((row) => (row === null ? '_' : idxOf(phase, row)))
    .join(' ');

test('the loads that a store must wait for are not its operands', async () => {
  const phase = await phaseOf('jdk25/saxpy.xml.gz', 93);
  expect(operands(phase, '184')).toBe('139 187 42 177 185');
  expect(nodeLiveness(phase, rowWithIdx(phase, '185')!)!.kills).toContain('86');
  expect(nodeLiveness(phase, rowWithIdx(phase, '184')!)!.kills).toEqual(['87']);
  const pressureIn = (name: string) =>
    blockLiveness(
      phase,
      phase.blocks.find((one) => one.name === name)!,
    )!.pressure.float;
  expect(['32', '44'].map(pressureIn)).toEqual([2, 3]);
});

test('with OptoScheduling, an instruction with no memory operand has as many operands as the others of its name', async () => {
  const phase = await phaseOf('jdk25/index-scheduled.xml.gz');
  const counts = (pattern: RegExp) => [
    ...new Set(
      phase.rows.filter((row) => pattern.test(phase.opcode(row))).map((row) => operandCountOf(phase, row) - 1),
    ),
  ];
  expect(counts(/SpillCopy$|^(test[NIU]_reg|(inc|dec)I_rReg|add[IL]_rReg_imm|checkCastPP|decodeHeapOop.*)$/)).toEqual([
    1,
  ]);
  expect(counts(/^(comp[IU]|addI|subI)_rReg$/)).toEqual([2]);
  expect(counts(/^(loadCon.*|tlsLoadP|MachTemp)$/)).toEqual([0]);
});

test('with OptoScheduling, each copy in an OOP map is traced to its origin', async () => {
  const phase = await phaseOf('jdk25/index-scheduled.xml.gz');
  const origins = safepointsOf(phase).flatMap(({ slots }) =>
    slots.map((slot) => phase.opcode(phase.rowOf(traceOf(phase, slot).at(-1)!)!)),
  );
  expect(origins.length).toBeGreaterThan(100);
  expect(origins.filter((opcode) => opcode.endsWith('SpillCopy'))).toEqual([]);
});

test('a listing of two blocks of a loop has only operands, and its back edge enters the head', async () => {
  const phase = await phaseOf('jdk25/saxpy.xml.gz');
  const only = phase.blocks.filter(({ name }) => name === '16' || name === '17').flatMap(({ nodes }) => nodes);
  const { scene } = await draw(phase, { view: 'cfg', extraction: { only, hidden: [], frontier: false } });
  const store = shapesOf(scene, 'row').find(({ text }) => text.includes('201 '))!;
  expect(store.text.match(/XMM2/g)).toHaveLength(1);
  const back = scene.links.filter(({ style }) => scene.styles[style].paint === 'control');
  expect(back.map(({ from, to }) => [scene.shapes[from].id, scene.shapes[to].id])).toEqual([['16', '17']]);
});
