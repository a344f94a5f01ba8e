import { expect, test } from 'vitest';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { codeLinesOf } from '../../../src/dialect/listing.ts';
import { rowWithIdx } from '../../../src/model/node-index.ts';
import { phaseOf } from '../../dumps.ts';

const SAXPY = 'jdk25/saxpy.xml.gz';
const INDEX = 'jdk25/wide-index.xml.gz';

test.each([
  [SAXPY, 90, '1068 = ConI 16'],
  [SAXPY, 90, '191 = AddI 1050, #16'],
  [SAXPY, 2, '126 = Bool 107 <u 124'],
  [SAXPY, 2, '111 = Bool 12 != null'],
  [SAXPY, 2, '1 = top'],
  [SAXPY, 2, '41 = LoadRange 38.length'],
  [SAXPY, 2, '190 = StoreF 122[...] at 188 ← 169'],
  [SAXPY, 105, '310 = leaI_rReg_immI_peep 113, #16'],
  [SAXPY, 105, '198 = storeV 42, 113, 199, #2, #48 {float[]} (8 x float)'],
  [INDEX, 1, '1944 = LoadI 621.modCount'],
  [INDEX, 1, '250 CallStaticJava: Integer::valueOf(107)'],
  [INDEX, 1, '877 Allocate: new HashMap$EntryIterator'],
  [INDEX, 2, '1707 CallStaticJava: trap class_check'],
])('in %s, phase %i has %s', async (name, position, line) => {
  const graph = await phaseOf(name, position);
  const codeOf = codeLinesOf(c2, graph, c2.controlFlow.blocksOf(graph).blocks);
  expect(codeOf(rowWithIdx(graph, line.split(' ')[0])!)).toBe(line);
});

test.each([
  [SAXPY, 2, 190, 'control, memory, address, value'],
  [SAXPY, 2, 188, 'control, base, address, offset'],
  [SAXPY, 2, 107, 'region, value on path 1 (back edge), value on path 2'],
  [SAXPY, 105, 198, 'control, memory, address, address, value, precedence, precedence'],
  [INDEX, 1, 679, /base memory, slice raw memory, .*slice HashMap/],
])('in %s, phase %i, node %i has the inputs %s', async (name, position, idx, roles) => {
  const graph = await phaseOf(name, position);
  expect(c2.inputRolesOf!(graph, rowWithIdx(graph, String(idx))!).join(', ')).toMatch(roles);
});
