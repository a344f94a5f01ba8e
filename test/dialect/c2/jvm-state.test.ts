import { expect, test } from 'vitest';
import { undecodableStates } from '../../../bench/loops.ts';
import { c2 } from '../../../src/dialect/c2/c2.ts';
import { frameShapeOf } from '../../../src/dialect/c2/state/frame-shape.ts';
import type { StateSlot } from '../../../src/dialect/jvm-state.ts';
import type { Method } from '../../../src/model/dump.ts';
import { idxOf, rowWithIdx } from '../../../src/model/node-index.ts';
import { buildPhase } from '../../../src/model/phase.ts';
import { compilationOf, phase } from '../../dumps.ts';

const INDEX = 'jdk25/wide-index.xml.gz';

async function stateAt(name: string, position: number, idx: number, change = (root: Method): Method | null => root) {
  const compilation = await compilationOf(name);
  const graph = await compilation.readPhase(position);
  const state = c2.jvmStateOf(graph, rowWithIdx(graph, String(idx))!, change((await compilation.readMethod())!))!;
  const nodes = (slots: readonly StateSlot[]) =>
    slots.map(({ row }) => (row === null ? null : Number(idxOf(graph, row))));
  return { ...state, nodes };
}

test('a trap has its locals, its stack and its scalar-replaced object', async () => {
  const { frames, objects, nodes } = await stateAt(INDEX, 2, 1707);
  expect(frames).toMatchObject([{ method: 'Wide::index', bci: 83, monitors: [] }]);
  expect(nodes(frames[0].locals)).toEqual([621, null, null, 2444, 3880]);
  expect(nodes(frames[0].stack)).toEqual([1349, 1674]);
  expect(objects).toMatchObject([{ className: 'java.util.HashMap$EntryIterator' }]);
  expect(objects[0].fields.map(({ index }) => index)).toEqual([13, 14, 15, 16, 17]);
});

test('inlined frames go from the outermost to the innermost', async () => {
  const { frames, nodes } = await stateAt(INDEX, 1, 438);
  expect(frames.map(({ method, bci, locals, stack }) => [`${method}@${bci}`, nodes(locals), nodes(stack)])).toEqual([
    ['Wide::index@29', [182, 38, 107, null, null], []],
    ['ArrayList::add@20', [null, null], []],
    ['ArrayList::add@7', [242, 255, null, 299], []],
    ['ArrayList::grow@7', [null], []],
    ['ArrayList::grow@52', [null, null, null, null], [242]],
  ]);
});

test('a lock has its monitor', async () => {
  const { frames, nodes } = await stateAt('derived/monitors.xml.gz', 1, 752);
  expect(frames[0].monitors.map(({ box, object }) => nodes([box, object]))).toEqual([[750, 142]]);
});

test.each([
  INDEX,
  'derived/monitors.xml.gz',
  'jdk25/loops.xml.gz',
  'jdk25/index-scheduled.xml.gz',
  'jdk25/lambda.xml.gz',
  'jdk25/osr.xml.gz',
  'jdk25/spills.xml.gz',
  'jdk17/branches.xml.gz',
  'jdk11/branches.xml.gz',
])('every state in the machine code of %s is decoded', async (name) => {
  const compilation = await compilationOf(name);
  expect(new Set(await undecodableStates(compilation, compilation.phases.length))).toEqual(new Set([null]));
});

test('a state that the bytecodes do not account for is reported, and not guessed', async () => {
  const wider = (root: Method) => ({ ...root, bytecodes: root.bytecodes.replace('astore #4', 'astore #9') });
  expect((await stateAt(INDEX, 2, 1707, wider)).undecodable).toMatch(/do not fit/);
  expect((await stateAt(INDEX, 2, 1707, () => null)).undecodable).toMatch(/no bytecodes/);
  expect((await stateAt(INDEX, 1, 438, (root) => ({ ...root, inlined: [] }))).undecodable).toMatch(/inlining tree/);
});

const method = (name: string, ...code: string[]): Method => ({
  name,
  shortName: 'T::f',
  bci: -1,
  bytecodes: code.join('\n'),
  inlined: [],
});

test('a local that the method never uses is found among the dead inputs', () => {
  const graph = phase('1 Con type=top; 2 Parm type=int:; 3 Parm type=rawptr:; 9 SafePoint 1 1 1 1 1 3 2 1 2 bci=1');
  const root = method('static jint T.f(jint)', '0 iload_0', '1 ifeq 0', '4 iload_0', '5 ireturn');
  const [{ locals, stack }] = c2.jvmStateOf(graph, graph.rowOf('9')!, root)!.frames;
  expect([locals, stack].map((slots) => slots.map(({ row }) => row && graph.ids[row]))).toEqual([['2', null], ['2']]);
});

test("a pointer to an array's element, and its base, come after the state", () => {
  const graph =
    phase(`1 Con type=top; 2 MachProj type=int:; 3 loadP type=rawptr:; 4 leaP type=ary:; 5 MachProj type=ary:
    9 poll 1 1 1 1 1 3 2 4 5 idealOpcode=SafePoint bci=0`);
  const derived = buildPhase(
    graph.rows.map((row) => ({
      id: graph.ids[row],
      properties: [
        ...graph.properties(row),
        ...(graph.ids[row] === '4' ? [['bottom_type', 'byte[int:>=0]:exact[0] *'] as const] : []),
      ],
    })),
    { name: 'Final Code', edges: graph.edges },
  );
  const root = method('static void T.f(jint)', '0 goto 0');
  expect(c2.jvmStateOf(graph, graph.rowOf('9')!, root)!.undecodable).toMatch(/do not fit/);
  expect(c2.jvmStateOf(derived, derived.rowOf('9')!, root)!.frames).toMatchObject([
    { locals: [{ index: 6 }], stack: [] },
  ]);
  expect(c2.inputRolesOf!(derived, derived.rowOf('9')!).slice(7)).toEqual([
    'derived pointer',
    'base of the derived pointer',
  ]);
});

test('the depth of the stack follows calls, fields, switches and handlers', () => {
  const { locals, stacks } = frameShapeOf(
    method(
      'virtual void T.f(jlong)',
      '0 fast_aload_0',
      '1 fast_lgetfield 2 <T.size/J>',
      '4 aconst_null',
      '5 invokestatic 3 <T.g(J[[Ljava/lang/String;)I>',
      '8 fast_linearswitch 30 1  7:28',
      '28 dconst_0',
      '29 dreturn',
      '30 return',
      '31 astore #5',
    ),
  );
  const depths = [...stacks].sort(([one], [other]) => one - other).map(([, { depth }]) => depth);
  expect(depths).toEqual([0, 1, 2, 3, 1, 0, 2, 0, 1]);
  expect(locals.map((kinds) => [...kinds].join())).toEqual(['a', 'l', '', '', '', 'a']);
});
