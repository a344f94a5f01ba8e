import { describe, expect, test } from 'vitest';
import { scramble, truePairsFound, withoutOrigins } from '../../bench/compare-scramble.ts';
import { compare } from '../../src/compare/compare.ts';
import { countsOf, differs } from '../../src/compare/difference.ts';
import { comparePositions } from '../../src/compare/follow.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { kindOf } from '../../src/dialect/c2/compare/kind.ts';
import { buildPhase, type Phase } from '../../src/model/phase.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';
import { edited, opcodeOf, phasesOf } from './compilations.ts';

const across = (before: Phase, after: Phase) => compare(c2, before, after, { acrossRuns: true });

describe('with ids, idx and order scrambled', () => {
  test.each(['jdk25/saxpy', 'jdk25/spills', 'jdk17/saxpy', 'jdk25/wide-index'])('%s', async (name) => {
    const phases = await phasesOf(`${name}.xml.gz`);
    let [found, all] = [0, 0];
    phases.forEach((phase, i) => {
      const scrambled = scramble(phase, i);
      expect(differs(countsOf(across(phase, scrambled.phase))), phase.name).toBe(false);
      if (i === 0) return;
      const step = truePairsFound(phases[i - 1], phase, scrambled);
      [found, all] = [found + step.found, all + step.all];
    });
    expect(found / all).toBeGreaterThanOrEqual(0.97);
  });

  test.each(['jdk25/saxpy', 'jdk17/saxpy'])('%s with no debug_orig', async (name) => {
    const phases = (await phasesOf(`${name}.xml.gz`)).map(withoutOrigins);
    const steps = phases.slice(1).map((phase, i) => truePairsFound(phases[i], phase, scramble(phase, i)));
    // A copy of a loop's body that is taken for the original costs a fifth of a step's pairs.
    expect(Math.min(...steps.map(({ found, all }) => found / all))).toBeGreaterThan(0.93);
  });

  test('a long chain of like nodes is the same as itself', () => {
    const chain = phase(Array.from({ length: 20_000 }, (_, i) => `${i + 1} AddI _ ${i || '_'}`).join(';'));
    expect(differs(countsOf(across(chain, scramble(chain, 1).phase)))).toBe(false);
  });
});

describe('across runs', () => {
  test('an edge is a difference, though every node is alike', () => {
    const nodes = '1 Parm con=0; 2 Parm con=1';
    expect(across(phase(`${nodes}; 3 SubI _ 1 2`), phase(`${nodes}; 3 SubI _ 2 1`)).rewired).toEqual(['3']);
  });

  test('a constant with another value is another node', () => {
    const difference = across(
      phase('1 ConI dump_spec=#int:1; 2 Return 1'),
      phase('1 ConI dump_spec=#int:2; 2 Return 1'),
    );
    expect(difference).toMatchObject({ added: ['1'], removed: ['1'], rewired: ['2'], changed: [] });
  });

  test('nodes are found past what only one phase has between them', () => {
    const before = phase('1 Start; 2 AddI _ 1; 3 AddI _ 2; 4 AddI _ 3; 5 AddI _ 4');
    const after = phase(
      '9 Start; 8 AddI _ 9; 20 DefinitionSpillCopy _ 8; 7 AddI _ 20; 21 DefinitionSpillCopy _ 7; 6 AddI _ 21; 22 DefinitionSpillCopy _ 6; 5 AddI _ 22',
    );
    expect(across(before, after).matched.join(' ')).toBe('1,9 2,8 3,7 4,6 5,5');
  });

  test.each([
    ['dump_spec', '#rawptr:0x00007f51c8012340', '#rawptr:0x00007fe2a4155aa0', false],
    ['dump_spec', '#long:139989876543488', '#long:140212345678848', false],
    ['dump_spec', '{ - N190:float }', '{ - N207:float }', false],
    ['dump_spec', 'Demo$$Lambda$14/0x0000000800c03000', 'Demo$$Lambda$15/0x0000000800c04400', false],
    ['dump_spec', 'P=0.5, C=100.000000', 'P=0.5, C=130.000000', false],
    ['dump_spec', '#NULL', '#null', false],
    ['dump_spec', '', '#reducible', false],
    ['short_name', 'I', '-146', false],
    ['dump_spec', '#reducible', '#irreducible', true],
    ['dump_spec', 'P=0.5, C=100.000000', 'P=0.9, C=100.000000', true],
    ['dump_spec', '#long:100000000000000', '#long:100000000000008', true],
  ])('%s "%s" against "%s" is a change: %s', (name, was, is, changed) => {
    const [before, after] = [was, is].map((value) =>
      edited(phase('1 Node'), (properties) => properties.set(name, value)),
    );
    expect(across(before, after).changed).toEqual(changed ? ['1'] : []);
  });

  test('two JDKs pair up the same method', async () => {
    const difference = across(await phaseOf('jdk17/branches.xml.gz', 17), await phaseOf('jdk25/branches.xml.gz'));
    expect(difference).toMatchObject({ added: [], removed: [] });
    expect(difference.changed.map((id) => opcodeOf(difference.after, id))).not.toContain('MachProj');
  });
});

describe('JDK 11 reuses ids', () => {
  test('id 8 is a Parm before matching and a jump after it', async () => {
    const [before, after] = [await phaseOf('jdk11/saxpy.xml.gz', 29), await phaseOf('jdk11/saxpy.xml.gz', 30)];
    expect([opcodeOf(before, '8'), opcodeOf(after, '8')]).toEqual(['Parm', 'jmpCon']);
    const { forward, backward } = compare(c2, before, after);
    expect(opcodeOf(after, forward.get('8')!)).toBe('MachProj');
    expect(opcodeOf(before, backward.get('8')!)).toBe('If');
  });

  test('no two phases pair nodes of different kinds', async () => {
    const compilation = await compilationOf('jdk11/saxpy.xml.gz');
    const steps = compilation.phases.slice(1).map(({ position }) => [position - 1, position]);
    for (const [from, to] of [...steps, [2, 32], [32, 2], [8, 29]]) {
      const { before, after, pairing } = await comparePositions(c2, compilation, from, to);
      expect(pairing.pairs().length).toBeGreaterThan(30);
      expect(pairing.pairs().filter(([old, now]) => kindOf(before, old) !== kindOf(after, now))).toEqual([]);
    }
  });

  test.each([true, false])('JDK 17 with its ids made so gives the same pairs; debug_idx kept: %s', async (keep) => {
    const phases = await phasesOf('jdk17/saxpy.xml.gz');
    const idxOf = (phase: Phase, id: string) => phase.property(phase.rowOf(id)!, 'idx')!;
    const aged = phases.map((phase) => {
      const nodes = phase.rows.map((row) => ({
        id: idxOf(phase, phase.ids[row]),
        properties: [...phase.properties(row)].filter(([name]) => keep || name !== 'debug_idx'),
      }));
      const edges = phase.edges.map(({ from, to, index }) => ({
        from: idxOf(phase, from),
        to: idxOf(phase, to),
        index,
      }));
      return buildPhase(nodes, { name: phase.name, edges });
    });
    let [found, all] = [0, 0];
    for (let i = 1; i < phases.length; i++) {
      const { forward } = compare(c2, aged[i - 1], aged[i]);
      const truth = compare(c2, phases[i - 1], phases[i]).matched;
      all += truth.length;
      found += truth.filter(([old, now]) => forward.get(idxOf(phases[i - 1], old)) === idxOf(phases[i], now)).length;
    }
    expect(found / all).toBeGreaterThan(0.99);
  });
});

test('an address that JDK 8 uses again is not the same node', () => {
  const kept = [1, 2, 3, 4, 5].map((idx) => `14000000000${idx} Parm idx=${idx}`).join(';');
  const difference = compare(c2, phase(`${kept}; 140000000009 AddI idx=9`), phase(`${kept}; 140000000009 AddI idx=30`));
  expect(difference).toMatchObject({ added: ['140000000009'], removed: ['140000000009'] });
});

test.each(['jdk11/saxpy', 'jdk17/saxpy', 'jdk25/saxpy'])(
  'the loops of %s keep their roles in a scalar run',
  async (name) => {
    const before = await phaseOf(`${name}.xml.gz`);
    const after = await phaseOf('jdk25/saxpy-scalar.xml.gz');
    const { matched, replaced } = compare(c2, before, after, {
      acrossRuns: true,
      acrossVersions: name !== 'jdk25/saxpy',
    });
    const roleOf = (graph: typeof before, id: string) =>
      graph.property(graph.rowOf(id)!, 'dump_spec')?.match(/(\w+) of N/)?.[1];
    const rolesOf = (pairs: readonly (readonly [string, string])[]) =>
      pairs.flatMap(([old, now]) => (roleOf(before, old) ? `${roleOf(before, old)} ${roleOf(after, now)}` : [])).sort();
    expect(rolesOf(matched)).toEqual(['main main', 'post post']);
    expect(rolesOf(replaced.map(({ from, to }) => [from, to]))).not.toContain('post main');
  },
);
