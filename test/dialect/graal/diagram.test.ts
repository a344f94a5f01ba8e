import { expect, test } from 'vitest';
import type { Connection, Diagram } from '../../../src/diagram/diagram.ts';
import { expand } from '../../../src/diagram/neighbours.ts';
import { graal } from '../../../src/dialect/graal/graal.ts';
import { boxes, DEFAULT_FILTERS, draw, figure, picture } from '../../diagram/pictures.ts';
import { clamp, graph, sumOfSquares } from '../../read/bgv/graphs.ts';
import { graalPhase } from './phases.ts';

const loop = await graalPhase(sumOfSquares({ inlined: false }));
const truffle = await graalPhase({ ...clamp, properties: { compilationIdentifier: 'TruffleHotSpotCompilation-1' } });
const readable = { filters: DEFAULT_FILTERS };

/** The boxes that connections join, which need not be the ends of the phase's edges. */
const drawn = ({ figures, connections }: Diagram, test: (one: Connection) => boolean = () => true) =>
  connections.filter(test).map(({ from, to }) => `${figures[from].id}>${figures[to].id}`);

test('the raw picture has every node and edge, with the names of the ports', async () => {
  const diagram = await draw(loop, { filters: ['color-by-category'] });
  expect([diagram.figures.length, diagram.connections.length]).toEqual([loop.size, loop.edges.length]);
  expect(figure(diagram, '18')).toMatchObject({
    lines: ['18 Invoke#Squares.square'],
    inputs: [{ label: 'next' }, { label: 'stateAfter' }, { label: 'callTarget' }],
  });
  const leaving = diagram.connections.filter(({ edge }) => edge.from === '18');
  expect(leaving.map(({ edge, paint, fromSlot }) => `${edge.to} ${paint} ${fromSlot}`)).toEqual([
    '21 control 0',
    '23 data 1',
    '19 data 1',
  ]);
});

test('the readable picture of a loop has what its source has', async () => {
  const diagram = await draw(loop, readable);
  expect(picture(diagram)).toEqual([
    '() 0 Start (.)',
    '(. .) 5 LoopBegin (. .)',
    '(. 0 .) 6 Phi(3, 19) (.)',
    '(. 0 .) 7 Phi(3, 20) (.)',
    '(. P(0)) 9 ArrayLength (. .)',
    '(. .) 10 < (.)',
    '(. .) 14 If (true false: exit)',
    '(. P(0) .) 16 LoadIndexed (. .)',
    '(. .) 18 Invoke#Squares.square (. .)',
    '(. .) 19 + (.)',
    '(. 1) 20 + (.)',
    '(.) 21 LoopEnd (.)',
    '(. .) 22 Return ()',
  ]);
  expect(drawn(diagram, ({ back }) => back)).toEqual(['19>6', '20>7', '21>5']);
  // One leads past an End, and one through the call's target.
  expect(drawn(diagram)).toEqual(expect.arrayContaining(['0>5', '16>18']));
});

test('a node that edges were led past gets them back when it is revealed', async () => {
  const ends = drawn(await draw(loop, { ...readable, reveal: ['4', '17'] }));
  expect(ends).toEqual(expect.arrayContaining(['0>4', '4>5', '16>17', '17>18']));
  expect(ends).not.toContain('0>5');
});

test('a Truffle function shows its arguments and its guest lines, and not what only frame states need', async () => {
  const diagram = await draw(truffle, readable);
  expect(boxes(diagram)).toBe('0 4 5 7 8 9 13 16 17 19 20 21');
  expect(picture(diagram)).toContain('(. args[0]) 7 Unbox (. .)');
  expect(figure(diagram, '9').details).toEqual(['clamp.js:2']);
});

test('the branches of a switch are named by their keys', async () => {
  const picked = graph(
    '0 Start next=2; 1 Parameter index=0; 2 IntegerSwitch value=1 successors=3,4; 3 Begin next=5; 4 Begin next=6; 5 Return; 6 Return',
    { 2: { keys: [7, 8], keySuccessors: [0, 0, 1] } },
  );
  expect(picture(await draw(await graalPhase(picked), readable))[1]).toBe(
    '(. P(0)) 2 IntegerSwitch (case 7, 8 default)',
  );
});

test.each(['blocks', 'cfg'] as const)('the %s view has no empty block', async (view) => {
  const { blocks } = await draw(truffle, { ...readable, view });
  expect(blocks.map(({ figures }) => figures.length > 0)).toEqual([true, true, true, true]);
});

test.each(['sea', 'blocks', 'cfg'] as const)('a tree is drawn whole in the %s view', async (view) => {
  const tree = await graalPhase('0 Ast label=Body children=1,2; 1 Ast label=If; 2 Ast label=Add');
  expect((await draw(tree, { ...readable, view })).figures.map(({ lines }) => lines[0])).toEqual([
    '0 Body',
    '1 If',
    '2 Add',
  ]);
});

test('a walk along data does not follow control out of a node that has both', () => {
  expect(expand(graal, loop, ['16'], { direction: 'users', depth: 1, along: 'data' })).toEqual(['16', '17']);
  expect(expand(graal, loop, ['16'], { direction: 'users', depth: 1, along: 'control' })).toEqual(['16', '18']);
});
