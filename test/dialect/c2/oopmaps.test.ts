import { expect, test } from 'vitest';
import { checkPhase } from '../../../src/dialect/c2/check.ts';
import { findOopMaps, safepointsHolding, safepointsOf, traceOf } from '../../../src/dialect/c2/oopmaps.ts';
import { parseOopMap } from '../../../src/dialect/c2/oopmaps/parse.ts';
import { placeOf } from '../../../src/dialect/c2/registers.ts';
import { plainBlock } from '../../../src/graph/blocks.ts';
import { buildPhase, type Phase } from '../../../src/model/phase.ts';
import { edited, opcodeOf } from '../../compare/compilations.ts';
import { compilationOf, phase, phaseOf } from '../../dumps.ts';

const final = await phaseOf('jdk25/live-oops.xml.gz');
const slotsOf = (phase: Phase) => safepointsOf(phase)[0].slots.map(({ location, node }) => `${location} ${node}`);

test('a map has oops, narrow oops and derived pointers', () => {
  expect(parseOopMap('OopMap {rbp=Oop [8]=NarrowOop rbx=Derived_oop_[0] [16]=Callers_rbx off=44/0x2c}')).toEqual({
    offset: 44,
    entries: [
      { location: 'rbp', kind: 'oop', base: null },
      { location: '[8]', kind: 'narrow', base: null },
      { location: 'rbx', kind: 'derived', base: '[0]' },
    ],
  });
  expect(parseOopMap('OopMap {off=8/0x8}')).toEqual({ offset: 8, entries: [] });
});

test('each slot of live-oops has its node, which is a copy of a parameter', () => {
  const [first] = safepointsOf(final);
  expect(safepointsOf(final).map(({ offset }) => offset)).toEqual([44, 60, 136, 176, 216]);
  expect(first).toMatchObject({ id: '24', frames: [{ method: 'Demo::liveOops', bci: 0, line: 19 }] });
  expect(slotsOf(final)).toEqual(['rbp 217', '[0] 218', '[8] 219']);
  expect(traceOf(final, first.slots[0]).map((id) => opcodeOf(final, id))).toEqual(['DefinitionSpillCopy', 'MachProj']);
});

test('a value knows the safepoints that hold it or a copy of it', () => {
  const parameter = final.inputs(final.rowOf('218')!)[1]!;
  const holding = safepointsHolding(final, parameter);
  expect(holding.map(({ id, slots }) => [id, ...slots.map(({ location }) => location)].join())).toEqual([
    '24,[0]',
    '57,[0]',
  ]);
});

test('in a large method every slot resolves to an oop, inputs or not', async () => {
  const wide = await phaseOf('jdk25/wide-index.xml.gz');
  const slots = safepointsOf(wide).flatMap(({ id, slots }) =>
    slots.map((slot) => ({ ...slot, user: wide.rowOf(id)! })),
  );
  expect(slots.filter(({ node }) => node === null)).toEqual([]);
  expect(slots.some(({ node, user }) => !wide.inputs(user).includes(wide.rowOf(node!)!))).toBe(true);
  for (const { node } of slots)
    expect(wide.property(wide.rowOf(node!)!, 'type')).toMatch(/^(inst|ary|oop|narrowoop):$/);
});

test('a slot whose definition depends on the path is unknown', () => {
  const nodes = phase('1 load reg=RAX; 2 load reg=RBX; 3 load reg=RBX; 4 call');
  const mapped = edited(
    nodes,
    (properties, id) => id === '4' && properties.set('oopmap', 'OopMap {rax=Oop rbx=Oop rcx=Oop off=4/0x4}'),
  );
  const blocks = [plainBlock('1', ['1', '2'], ['2', '3']), plainBlock('2', ['3'], ['3']), plainBlock('3', ['4'], [])];
  const plain = mapped.rows.map((row) => ({ id: mapped.ids[row], properties: mapped.properties(row) }));
  expect(slotsOf(buildPhase(plain, { name: '', edges: [], blocks }))).toEqual(['rax 1', 'rbx null', 'rcx null']);
});

test.each([
  ...['c_rarg0 R0', 'c_rarg7 R7', 'rscratch1 R8', 'rscratch2 R9', 'r10 R10', 'r18_tls R18', 'resp R20'],
  ...['rdispatch R21', 'rbcp R22', 'rlocals R24', 'rcpool R26', 'rfp R29'],
])('on aarch64 these are one register: %s', (names) => {
  const [location, register] = names.split(' ');
  const aarch64 = edited(final, (properties) => properties.set('reg', 'r31_sp + #8'));
  expect(placeOf(aarch64, location)).toBe(placeOf(aarch64, register));
});

test('maps with the names of aarch64 resolve and are checked', () => {
  const ported = (location: string) =>
    edited(final, (properties) => {
      const [register, map] = [properties.get('reg'), properties.get('oopmap')];
      if (register) properties.set('reg', register.replace('RBP', 'R29').replace('rsp', 'r31_sp'));
      if (map) properties.set('oopmap', map.replace('rbp', location));
    });
  expect(slotsOf(ported('rfp'))).toEqual(['rfp 217', '[0] 218', '[8] 219']);
  expect(checkPhase(ported('rfp'))).toEqual([]);
  expect(checkPhase(ported('rlocals'))).toMatchObject([{ node: '24', part: 'R29' }]);
});

test.each([
  ['jdk25/live-oops.xml.gz', 33, /in phase 33, Final Code/],
  ['jdk17/saxpy.xml.gz', null, /JDK 25 or later/],
  ['jdk17/bailout.xml', null, /bailed out/],
  ['derived/cut-mid-tag.xml', null, /the file ends before/],
  ['jdk25/fold.xml.gz', null, /no safepoints/],
])('%s has its maps in phase %s, and says why', async (name, position, explanation) => {
  const found = await findOopMaps(await compilationOf(name));
  expect(found.position).toBe(position);
  expect(found.explanation).toMatch(explanation);
});
