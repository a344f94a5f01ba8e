import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { countNodes } from '../../../src/dialect/node-classes.ts';
import { openDump } from '../../../src/node/open-dump.ts';
import { phase } from '../../dumps.ts';

describe('a machine jump is a range check if it compares with a length', () => {
  /** Node 20 of `nodes` is the comparison. Node 10 is a length, 11 another number, and 12 the frame pointer. */
  function classesOfJump(nodes: string) {
    const graph = phase(`0 Root 0; 1 Start 1 0; 2 Region 2 1 1; 3 MachProj 1 category=memory type=memory
      10 loadRange _ 3 idealOpcode=LoadRange; 11 MachProj 1 category=data; 12 MachProj 1 category=data
      13 DefinitionSpillCopy _ 10; 14 MemToRegSpillCopy _ 13; ${nodes}
      30 jmpConU 2 20 idealOpcode=If; 31 IfTrue 30; 32 IfFalse 30`);
    return c2.classes.classesOf(graph, graph.rowOf('30')!);
  }

  test.each([
    ['merged copies', '15 Phi 2 10 14; 20 compU_rReg _ 11 15 idealOpcode=CmpU'],
    ['copies that go round a loop', '15 Phi 2 14 16; 16 Phi 2 15 10; 20 compU_rReg _ 11 15 idealOpcode=CmpU'],
    ['widened copies', '15 convI2L _ 14 idealOpcode=ConvI2L; 16 Phi 2 15 15; 20 compUL_rReg _ 11 16 idealOpcode=CmpUL'],
    ['a copy on the stack', '20 compU_rReg_mem _ 13 11 12 idealOpcode=CmpU'],
  ])('as with %s', (_, nodes) => {
    expect(classesOfJump(nodes)).toEqual(['range-check']);
  });

  test.each([
    ['a length on one path only', '15 Phi 2 10 11; 20 compU_rReg _ 11 15 idealOpcode=CmpU'],
    ['a phi of nothing but itself', '15 Phi 2 15 15; 20 compU_rReg _ 11 15 idealOpcode=CmpU'],
    ['a field at an address that is given by a length', '20 compU_mem_imm _ 3 10 idealOpcode=CmpU'],
  ])('but not with %s', (_, nodes) => {
    expect(classesOfJump(nodes)).toEqual([]);
  });
});

const javac = join(process.env.IDEALSCOPE_DUMPS ?? '', 'big/javac.xml.xz');

test.skipIf(!existsSync(javac))('matching changes no count in big/javac', { timeout: 600_000 }, async () => {
  const dump = await openDump(javac);
  const changes: string[] = [];
  for (const compilation of dump.compilations.filter(({ phases }) => phases.length === 3)) {
    const [ideal, machine] = [await compilation.readPhase(2), await compilation.readPhase(3)];
    const [before, after] = [ideal, machine].map((graph) => Object.entries(countNodes(c2.classes, graph, graph.rows)));
    for (const [at, [key, amount]] of before.entries()) {
      if (key !== 'nodes' && key !== 'spills' && amount !== after[at][1])
        changes.push(`${compilation.position} ${key}`);
    }
  }
  await dump.close();
  // The register allocator has cloned a load there.
  expect(changes).toEqual(['1149 loads']);
});
