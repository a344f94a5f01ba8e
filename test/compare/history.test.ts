import { expect, test } from 'vitest';
import { follow } from '../../src/compare/follow.ts';
import { history } from '../../src/compare/history.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { compilationOf, phase } from '../dumps.ts';
import { compilationWith, opcodeOf } from './compilations.ts';

const saxpy = await compilationOf('jdk25/saxpy.xml.gz');
const jdk11 = await compilationOf('jdk11/saxpy.xml.gz');

test('a vector multiplication comes from a scalar one and becomes an instruction', async () => {
  const events = await history(c2, saxpy, 105, '1223');
  expect(events[0]).toMatchObject({
    ...{ phase: 59, kind: 'created', node: { opcode: 'MulVF' } },
    origin: { phase: 58, id: '1032', opcode: 'MulF', property: 'debug_orig' },
  });
  const matching = events.find(({ phase, kind }) => phase === 91 && kind === 'changed');
  expect(matching?.properties).toContainEqual({
    name: 'name',
    before: 'MulVF',
    after: 'vmulF_mem',
    bookkeeping: false,
  });
  expect(await history(c2, saxpy, 59, '1223')).toEqual(events);
});

test('a history ends with a replacement or a removal', async () => {
  expect((await history(c2, saxpy, 3, '103')).at(-1)).toMatchObject({
    phase: 4,
    kind: 'replaced',
    replacement: { id: '23' },
  });
  expect((await history(c2, saxpy, 3, '186')).at(-1)).toMatchObject({ phase: 4, kind: 'removed' });
});

test('a node that is cut off for a phase comes back', async () => {
  const phases = ['1 Root idx=0; 5 ConI', '1 Root idx=0', '1 Root idx=0; 5 ConI'].map((picture) => phase(picture));
  const events = await history(c2, compilationWith(phases), 1, '5');
  expect(events.map(({ phase, kind }) => `${phase} ${kind}`)).toEqual(['1 created', '2 removed', '3 created']);
});

test('in JDK 11 a history follows the node, not its id', async () => {
  const opcodes = async (position: number) =>
    new Set((await history(c2, jdk11, position, '8')).map(({ node }) => node.opcode));
  expect(await opcodes(29)).toEqual(new Set(['Parm', 'MachProj']));
  expect(await opcodes(30)).not.toContain('Parm');
});

test('a missing node is an error', async () => {
  await expect(history(c2, saxpy, 1, '1223')).rejects.toThrow('has no node with id 1223');
});

test('a selection follows replacements, in both directions', async () => {
  expect(await follow(c2, saxpy, 3, 10, ['103', '186', '0'])).toEqual(
    new Map([
      ['103', { id: '23', replaced: true }],
      ['0', { id: '0', replaced: false }],
    ]),
  );
  expect((await follow(c2, saxpy, 60, 57, ['1250'])).get('1250')).toEqual({ id: '193', replaced: true });
  expect((await follow(c2, saxpy, 3, 10, ['103'], { replacements: false })).size).toBe(0);
});

test('in JDK 11 a selection follows renumbering and matching', async () => {
  const [first, last] = [await jdk11.readPhase(2), await jdk11.readPhase(32)];
  const id = first.ids.find((id) => opcodeOf(first, id) === 'Return')!;
  expect(opcodeOf(last, (await follow(c2, jdk11, 2, 32, [id])).get(id)!.id)).toBe('Ret');
});

test('a history goes back through the node that was replaced', async () => {
  const events = await history(c2, saxpy, 90, '1583');
  expect(events.slice(0, 2)).toMatchObject([
    { phase: 23, kind: 'created', node: { idx: '310', opcode: 'RangeCheck' } },
    { phase: 89, kind: 'created', node: { idx: '1139' }, replaces: [{ phase: 88, idx: '310' }] },
  ]);
});

test('a history names the node that an older node replaces', async () => {
  const phases = ['10 Parm; 11 ConI; 12 AddI _ 10 11; 13 Return _ 12', '10 Parm; 13 Return _ 10'];
  const compilation = compilationWith(phases.map((picture) => phase(`${picture}; 0 Root _ 13`)));
  expect((await history(c2, compilation, 2, '10')).at(-1)).toMatchObject({
    kind: 'replaces',
    replaces: [{ id: '12' }],
  });
});
