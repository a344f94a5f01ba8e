import { describe, expect, test } from 'vitest';
import { nodesOfLine, nodesOfMethod } from '../../../src/analysis/nodes-of-code.ts';
import { parseBytecodes } from '../../../src/dialect/bytecodes.ts';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { framesOf } from '../../../src/dialect/c2/positions.ts';
import { sourceFileOf } from '../../../src/dialect/method-names.ts';
import { nodeInTitle } from '../../../src/dialect/c2/titles.ts';
import { pathOf } from '../../../src/dialect/positions.ts';
import { compilationOf, phaseOf } from '../../dumps.ts';

const methodOf = async (name: string) => (await (await compilationOf(name)).readMethod())!;
const listingOf = async (name: string) => parseBytecodes((await methodOf(name)).bytecodes);

describe('a listing', () => {
  test.each(['jdk25/text.xml', 'jdk25/text-verbose.xml', 'jdk17/text.xml', 'jdk11/text.xml'])(
    'in %s stays text',
    async (name) => {
      const listing = await listingOf(name);
      expect(listing.map(({ bci }) => bci)).toEqual([0, 1, 4, 6, 7, 40, 42, 43, 45, 46, 48, 49, 51, 52, 54, 55, 57]);
      const constants = listing.filter(({ opcode }) => opcode === 'fast_aldc');
      expect(constants.map(({ operands }) => operands.replace(/^"(.*)"$/, '$1'))).toEqual([
        ...['<![CDATA[ a ]]>', `a < b && c > "d" 'e'`, 'héllo 世界 😀', 'nul\0 bell\x07 escape\x1b'],
        ...['<img src=x onerror=alert(1)></script>', '</bytecodes></method></group>'],
      ]);
      const profiled = listing.filter(({ profile }) => profile.length > 0);
      expect(profiled.map(({ opcode, profile }) => [opcode, profile.length])).toEqual([
        ['invokestatic', 1],
        ['tableswitch', 6],
      ]);
    },
  );

  test('saved by IGV has the instructions that HotSpot wrote', async () => {
    for (const [saved, original] of [
      ['igv/live-oops.xml.gz', 'jdk25/live-oops.xml.gz'],
      ['igv/spills.igv', 'jdk25/spills.xml.gz'],
    ]) {
      const instructions = async (name: string) => (await listingOf(name)).map(({ bci, opcode }) => `${bci} ${opcode}`);
      expect(await instructions(saved)).toEqual(await instructions(original));
    }
    expect((await listingOf('igv/live-oops.xml.gz')).at(-1)).toEqual({
      bci: 20,
      opcode: 'ireturn',
      operands: '',
      profile: [],
    });
  });

  test('may pad its offsets', () => {
    const listing =
      '   0 iload_0\n   1 ifle 12\n  0   bci: 1    BranchData   taken(3)\n                not taken(9)\n  12 ireturn';
    expect(parseBytecodes(listing)).toEqual([
      { bci: 0, opcode: 'iload_0', operands: '', profile: [] },
      { bci: 1, opcode: 'ifle', operands: '12', profile: ['BranchData taken(3)', 'not taken(9)'] },
      { bci: 12, opcode: 'ireturn', operands: '', profile: [] },
    ]);
  });

  test('may have a constant with a line that looks like an instruction', () => {
    expect(parseBytecodes('0 ldc first\n7 dwarves\n2 areturn').map(({ operands }) => operands)).toEqual([
      'first\n7 dwarves',
      '',
    ]);
  });
});

describe('Java positions', async () => {
  const [root, parsed] = [await methodOf('jdk25/wide-index.xml.gz'), await phaseOf('jdk25/wide-index.xml.gz', 1)];
  const deepest = parsed.rows.reduce((best, row) =>
    framesOf(parsed, row).length > framesOf(parsed, best).length ? row : best,
  );

  test('lead from a node down the inlining tree', () => {
    const [frames, path] = [framesOf(parsed, deepest), pathOf(c2.positions, root, parsed, deepest)];
    expect(frames.length).toBeGreaterThan(2);
    expect(path.map(({ bci }) => bci)).toEqual(frames.map(({ bci }) => bci).reverse());
    expect(path[0].method).toBe(root);
    expect(path[1].method.bci).toBe(path[0].bci);
  });

  test('lead back from each call, instruction and line on the way', () => {
    for (const { method, bci, line } of pathOf(c2.positions, root, parsed, deepest)) {
      expect(nodesOfMethod(root, parsed, method)).toContain(deepest);
      expect(nodesOfMethod(root, parsed, method, bci)).toContain(deepest);
      expect(nodesOfMethod(root, parsed, method, bci + 1)).not.toContain(deepest);
      expect(nodesOfLine(root, parsed, sourceFileOf(method)!, line!)).toContain(deepest);
    }
  });

  test.each([
    ['static jint Demo.fold(jint, jint)', 'Demo.java'],
    ['virtual jobject java.util.TreeMap$Entry.getKey()', 'java/util/TreeMap.java'],
    ['virtual void a.B$$Lambda/0x0000000800c03000.run()', 'a/B.java'],
    ['static jint Gr\\u00f6sse.of()', 'Grösse.java'],
    ['stub', null],
  ])('%s is in %s', (name, file) => {
    expect(sourceFileOf({ name })).toBe(file);
  });
});

test('a title may name a node', () => {
  expect(nodeInTitle('After Loop Unrolling: 600 CountedLoop')).toEqual({
    idx: '600',
    opcode: 'CountedLoop',
    start: 22,
    end: 37,
  });
  expect(nodeInTitle('Bytecode 3: iload_1')).toBeUndefined();
});

test('the nodes of a lambda are found through its hidden class', async () => {
  const root = await methodOf('jdk25/lambda.xml.gz');
  const parsed = await phaseOf('jdk25/lambda.xml.gz', 1);
  const hidden = root.inlined.find(({ name }) => name.includes('applyAsInt'))!;
  const opcodes = nodesOfMethod(root, parsed, hidden.inlined[0]).map((row) => parsed.opcode(row));
  expect(opcodes).toEqual(expect.arrayContaining(['MulI']));
});

test('a lone line belongs to the outermost frame', async () => {
  const parsed = await phaseOf('jdk17/text.xml', 1);
  expect(
    framesOf(
      parsed,
      parsed.rows.find((row) => parsed.property(row, 'idx') === '33')!,
    ),
  ).toEqual([
    { method: null, bci: 2, line: null },
    { method: null, bci: 1, line: 6 },
  ]);
});
