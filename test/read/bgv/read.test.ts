import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openDump } from '../../../src/node/open-dump.ts';
import { disassemble } from '../../../src/read/bgv/disassemble.ts';
import { scratch } from '../../node/scratch.ts';
import { asText, read } from '../reading.ts';
import { graph, javaDump, sumOfSquares, truffleDump } from './graphs.ts';
import { BgvWriter, type Graph, type NodeClass, type Position, type Properties } from './writer.ts';

const ofGraph = (one: Graph, version = 7) => new BgvWriter({ version }).open('G').graph('P', one).close().bytes;

async function propertiesOf(properties: Properties, of: NodeClass = { nodeClass: 'a.TestNode' }, version = 7) {
  const { phases } = await read(
    ofGraph({ nodes: [{ id: 3, of, properties, ports: { values: [3, -1, 3] } }] }, version),
  );
  return Object.fromEntries(phases[0].nodes[0].properties);
}

test('a group is a compilation, and its graphs are phases', async () => {
  const { compilations, phases, warnings } = await read(javaDump());
  expect(compilations).toMatchObject([{ name: '17:Squares.sum(int[])', compileId: 17, osr: false, folders: [] }]);
  expect(phases.map(({ name }) => name)).toEqual(['After parsing', 'After phase InliningPhase', 'After high tier']);
  expect(phases[2].blocks[0]).toMatchObject({ name: '0', nodes: ['1', '3', '15', '0', '4'], successors: ['1'] });
  expect(warnings).toEqual([]);
});

test('the group "Graal Graphs" is named after the Truffle compilation around it', async () => {
  const ir = graph('0 Start');
  const writer = new BgvWriter().open('Truffle::f').open('Graal Graphs').graph('P', ir).close().close();
  const { compilations } = await read(writer.open('Graal Graphs').graph('P', ir).close().bytes);
  expect(compilations).toMatchObject([
    { name: 'Truffle::f', folders: [] },
    { name: 'Graal Graphs', folders: [] },
  ]);
});

test.each([
  ['version 6', () => javaDump({ version: 6 })],
  ['version 8', () => javaDump({ version: 8 })],
  ['a pool that wraps all the time', () => javaDump({ poolSize: 40 })],
  ['gzip', () => gzipSync(javaDump())],
])('%s gives the same phases', async (_, bytes) => {
  expect(asText((await read(bytes())).phases)).toBe(asText((await read(javaDump())).phases));
});

test('a successor ends at input 0, and inputs keep their ports, gaps and repeats', async () => {
  const { phases } = await read(
    ofGraph(graph('0 Start next=3; 1 Parameter; 2 FrameState values=1,_,1; 3 Return result=1')),
  );
  const edges = phases[0].edges.map(({ from, to, index, attributes }) =>
    [from, to, index, ...attributes!.values()].join(' '),
  );
  expect(edges).toEqual([
    '0 3 0 next Successor',
    '1 2 1 values[0] Value',
    '1 2 3 values[2] Value',
    '1 3 1 result Value',
  ]);
});

test('a node with several predecessors keeps an edge from each', async () => {
  const { phases } = await read(ofGraph(graph('0 Ast children=1,1,2; 1 Ast; 2 Ast children=1')));
  expect(phases[0].edges.map(({ from, to, index }) => `${from}>${to}:${index}`)).toEqual([
    '0>1:0',
    '0>1:1',
    '0>2:0',
    '2>1:2',
  ]);
});

test('every kind of value becomes text', async () => {
  const method = { holder: 'a.B', method: 'c', parameters: ['I', '[[Ljava/lang/String;'] };
  const caller: Position = { at: method, bci: -1, locations: [['x.rb', 'ruby', 1]] };
  const locations: Position['locations'] = [
    ['B.java', 'Java', 7],
    ['x.rb', 'ruby', 3, 10, 20],
    ['x.rb', 'ruby', 1],
  ];
  expect(
    await propertiesOf({
      ...{
        text: 'é\n',
        int: -1,
        long: 2n ** 63n - 1n,
        double: 0.25,
        float: { float: 0.1 },
        yes: true,
        no: false,
        none: null,
      },
      ...{ ints: [1, 2], doubles: [0.5], texts: ['a', null], state: { enum: 'B', of: ['A', 'B'] }, name: 'own' },
      ...{ method, field: { holder: 'a.B', field: 'f' }, node: { node: 9, of: { nodeClass: 'X' } } },
      position: { at: method, bci: 4, locations, caller },
    }),
  ).toEqual({
    ...{ idx: '3', name: 'Test', label: 'Test', class: 'a.TestNode', 'data.name': 'own' },
    ...{ text: 'é\n', int: '-1', long: '9223372036854775807', double: '0.25', float: '0.1', yes: 'true', no: 'false' },
    ...{ none: 'null', ints: '[1, 2]', doubles: '[0.5]', texts: '[a, null]', state: 'B' },
    ...{ method: 'a.B.c(int, String[][])', field: 'a.B.f', node: '9' },
    position: 'a.B.c(B.java:7) [bci: 4] [ruby x.rb:3 10-20]\na.B.c() [bci: -1] [ruby x.rb:1]',
  });
});

test('a label is the name template filled in', async () => {
  const of = {
    nodeClass: 'a.Outer$InnerNode',
    template: '{p#f/s} {p#f} {p#missing} ({i#values})',
    inputs: ['values*'],
  };
  expect(await propertiesOf({ f: { holder: 'a.B', field: 'f' } }, of)).toMatchObject({
    name: 'Inner',
    label: 'B.f a.B.f ? (3, 3)',
  });
});

test('version 8 has more than 65,534 properties on a node', async () => {
  const many = Object.fromEntries(Array.from({ length: 65_540 }, (_, at) => [`p${at}`, true]));
  expect((await propertiesOf(many, undefined, 8)).p65539).toBe('true');
});

test('a title is a Java format string', async () => {
  const bytes = new BgvWriter().graph('%s, round %d: 100%% %1$s %s', { nodes: [] }, { class: 'a.b.Phase' }, 2).bytes;
  expect((await read(bytes)).compilations).toMatchObject([
    { name: null, phases: [{ name: 'Phase, round 2: 100% Phase %s' }] },
  ]);
});

test('nested groups are compilations in folders, and nested graphs come after all others', async () => {
  const dump = await openDump(scratch({ 'x.bgv': truffleDump() })('x.bgv'));
  const listed = dump.compilations.map(({ folders, name, compileId, nested, phases }) => [
    [...folders, name].join(' / '),
    compileId,
    nested,
    phases.map((phase) => phase.name),
  ]);
  expect(listed).toEqual([
    ['TruffleIR::clamp() / AST', null, false, ['After Profiling']],
    ['TruffleIR::clamp() / Call Tree', null, false, ['Before Inline']],
    ['TruffleIR::clamp()', 4080, false, ['After TruffleTier']],
    ['TruffleIR::clamp() / Call Tree / Graphs in Before Inline', null, true, ['ir of 0 clamp', 'ir of 1 report']],
  ]);
  expect((await dump.compilations[3].readPhase(2)).ids).toEqual(['0', '1', '2']);
  await dump.close();
});

test('the files of one run are in the order of their compile ids', async () => {
  const dump = await openDump(
    scratch({ 'run/a.bgv': javaDump({ compileId: 9 }), 'run/b.bgv.gz': gzipSync(javaDump({ compileId: 2 })) })('run'),
  );
  expect(dump.compilations.map(({ compileId }) => compileId)).toEqual([2, 9]);
  await dump.close();
});

test('an OSR compilation is known by its identifier', async () => {
  const properties = { compilationIdentifier: 'HotSpotOSRCompilation-5[A.b()@4]' };
  expect((await read(ofGraph({ nodes: [], properties }))).compilations).toMatchObject([{ compileId: 5, osr: true }]);
});

test('the inlining tree is made from the positions, with the bytecodes', async () => {
  const [{ method }] = (await read(javaDump())).compilations;
  expect(method).toMatchObject({
    name: 'static int demo.Squares.sum(int[])',
    bci: -1,
    inlined: [{ shortName: 'Squares::square', bci: 14, bytecodes: '0 iload_0\n1 iload_0\n2 imul\n3 ireturn' }],
  });
  expect(method!.bytecodes).toContain('7 if_icmpge 26\n10 iload_1');
  expect(method!.bytecodes).toContain('14 invokestatic\n17 iadd\n18 istore_1\n19 iinc #2 1\n22 goto 4');
});

test('instructions of varying length are listed', () => {
  const words = (...numbers: number[]) => numbers.flatMap((number) => [0, 0, 0, number]);
  const code = [
    0xaa,
    0,
    0,
    0,
    ...words(9, 3, 4, 7, 8),
    0xab,
    0,
    0,
    0,
    ...words(1, 1, 5, 2),
    0xc4,
    0x84,
    1,
    0,
    255,
    255,
    0xc9,
  ];
  expect(disassemble(Uint8Array.from(code)).split('\n')).toEqual([
    '0 tableswitch 3:7, 4:8, default:9',
    '24 lookupswitch 5:26, default:25',
    '44 wide iinc #256 -1',
  ]);
});

test('a phase far into a file is decoded with the pool as it stood there, in any order', async () => {
  const writer = new BgvWriter({ poolSize: 300 }).open('G');
  for (let at = 0; at < 100; at++) {
    const { nodes } = sumOfSquares();
    writer.graph('P', {
      nodes,
      properties: { own: `graph ${at}`, earlier: `graph ${at - 1}`, padding: `${at}`.padEnd(90_000) },
    });
  }
  const dump = await openDump(scratch({ 'x.bgv': writer.close().bytes })('x.bgv'));
  for (const position of [100, 2, 51, 50, 49, 47, 99]) {
    const { ownProperties } = await dump.compilations[0].readPhase(position);
    expect([ownProperties.get('own'), ownProperties.get('earlier')]).toEqual([
      `graph ${position - 1}`,
      `graph ${position - 2}`,
    ]);
  }
  await dump.close();
});

test('a graph may be larger than the limit on one value', async () => {
  const properties = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, name.repeat(12_000_000)]));
  const { phases, warnings } = await read(ofGraph({ nodes: [], properties }));
  expect([phases[0].ownProperties.get('c')!.length, warnings]).toEqual([12_000_000, []]);
});

describe('bad input', () => {
  const whole = javaDump();
  const sound = () => new BgvWriter().open('G').graph('Sound', sumOfSquares());

  test('a cut graph keeps its first nodes', async () => {
    const { phases, warnings } = await read(whole.subarray(0, -500));
    expect(phases.map(({ incomplete }) => incomplete)).toEqual([false, false, true]);
    expect(phases[2].nodes.length).toBeGreaterThan(10);
    expect(warnings).toEqual([expect.stringMatching(/ends inside phase 3 \(After high tier\) of 17:Squares/)]);
  });

  test('a stream that is joined to a cut one is read', async () => {
    const { compilations, warnings } = await read(
      Buffer.concat([whole.subarray(0, -500), javaDump({ compileId: 18 })]),
    );
    expect(compilations[1].phases.map(({ incomplete }) => incomplete)).toEqual([false, false, false]);
    expect(warnings).toEqual([expect.stringMatching(/phase 3 .* is damaged before byte [\d,]+: it /)]);
  });

  test('damage names its place and its cause, and what precedes it is kept', async () => {
    const { phases, warnings } = await read(sound().title('Bad').u16(1).raw(1).u16(7777).bytes);
    expect(phases.map(({ incomplete }) => incomplete)).toEqual([false, true]);
    expect(warnings).toEqual([
      expect.stringMatching(/phase 2 \(Bad\) of G is damaged .* constant 7777, which was never defined/),
    ]);
  });

  test.each([
    [5_000, /^$/],
    [5_001, /limit of 5,000 frames/],
  ])('a position of %d frames', async (depth, warning) => {
    const writer = sound()
      .document({ defined: { holder: 'A', method: 'b' } })
      .raw(3)
      .u16(1)
      .raw(5, 0);
    const method = writer.idOf({ holder: 'A', method: 'b' });
    for (let frame = 0; frame < depth; frame++) writer.raw(0).u16(9000).raw(9, 4).u16(method).i32(frame).raw(5);
    expect((await read(writer.raw(5).close().bytes)).warnings.join()).toMatch(warning);
  });

  test('repeated ids and missing nodes are told', async () => {
    const bytes = new BgvWriter().graph('A', graph('1 End; 1 Begin')).graph('B', graph('1 Begin next=5')).bytes;
    expect((await read(bytes)).warnings).toEqual([
      expect.stringContaining('two nodes have the id 1'),
      expect.stringContaining('1 edge naming a node that it lacks'),
    ]);
  });

  test.each([5, 9])('version %d is refused', async (version) => {
    await expect(read(javaDump({ version }))).rejects.toThrow(
      `BGV version ${version}.0, and only versions 6 to 8 are read`,
    );
  });

  const nestedIn = (inner: Graph): Graph => ({ nodes: [], properties: { inner: { graph: inner } } });
  const long = 'x'.repeat(1_000_000);
  test.each<[string, (writer: BgvWriter) => BgvWriter]>([
    ['nodes in one phase', (writer) => writer.title('P').u16(0).i32(0x7fffffff)],
    ['items in one list', (writer) => writer.raw(1).i32(0).i32(0).i32(0x7fffffff)],
    ['bytes in one value', (writer) => writer.raw(1).i32(0).i32(0x7fffffff)],
    ['bytes in one value', (writer) => writer.document({ recalled: Array<string>(20).fill(long) })],
    [
      'levels of nested graphs',
      (writer) => writer.graph('P', Array.from({ length: 101 }).reduce<Graph>(nestedIn, { nodes: [] })),
    ],
    [
      'levels of nested elements',
      (writer) => Array.from({ length: 1001 }).reduce<BgvWriter>((it) => it.open('G'), writer),
    ],
    [
      'levels of nested graphs or constants',
      (writer) => writer.raw(3, 0, 1, ...Array.from({ length: 3000 }, () => [0, 0, 0, 9]).flat()),
    ],
  ])('the limit on %s refuses a file, or ends it after a sound graph', async (limit, write) => {
    await expect(read(write(new BgvWriter()).bytes)).rejects.toThrow(
      new RegExp(`^Cannot read x.xml .*limit of [\\d,]+ ${limit}`),
    );
    const { phases, warnings } = await read(write(sound()).bytes);
    expect([phases[0].incomplete, warnings]).toEqual([false, [expect.stringContaining(limit)]]);
  });
});
