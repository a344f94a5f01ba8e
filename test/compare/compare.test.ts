import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changesOf } from '../../src/compare/changes.ts';
import { compare } from '../../src/compare/compare.ts';
import { countsOf, differs, type Difference } from '../../src/compare/difference.ts';
import { summarize } from '../../src/compare/summary.ts';
import { markWords } from '../../src/compare/words.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import type { NodeId, Phase } from '../../src/model/phase.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';
import { phasesOf } from './compilations.ts';

const saxpy = async (from: number, to: number) =>
  compare(c2, await phaseOf('jdk25/saxpy.xml.gz', from), await phaseOf('jdk25/saxpy.xml.gz', to));

describe('two phases of one run', () => {
  test('a node can be added, removed, rewired, changed, or the last two at once', () => {
    const before = phase(
      '1 Parm; 2 Parm; 3 AddI _ 1 2; 4 CastII _ 1 dump_spec=a; 5 CastII _ 2 dump_spec=a; 6 NegI _ 1',
    );
    const after = phase('1 Parm; 2 Parm; 3 AddI _ 2 1; 4 CastII _ 1 dump_spec=b; 5 CastII _ 1 dump_spec=b; 7 AbsI _ 1');
    const difference = compare(c2, before, after);
    expect(difference).toMatchObject({ added: ['7'], removed: ['6'], rewired: ['3', '5'], changed: ['4', '5'] });
    expect(changesOf(difference, '5')).toEqual({
      inputs: [{ index: 1, before: '2', after: '1' }],
      properties: [{ name: 'dump_spec', before: 'a', after: 'b', bookkeeping: false }],
    });
  });

  test('iterative GVN in saxpy', async () => {
    expect(countsOf(await saxpy(3, 4))).toEqual({ added: 3, removed: 20, rewired: 14, changed: 0 });
  });

  test('bookkeeping counts only on request', async () => {
    const { before, after, ...difference } = await saxpy(89, 90);
    expect(countsOf({ before, after, ...difference })).toEqual({ added: 2, removed: 0, rewired: 24, changed: 0 });
    expect(compare(c2, before, after, { bookkeeping: true }).changed).toHaveLength(290);
  });

  test.each([
    ['reg=L1', 'reg=L2', false],
    ['', 'reg=RAX', false],
    ['', 'phase_type=int', false],
    ['frequency=1', 'frequency=2', false],
    ['reg=L1', 'reg=RAX', true],
    ['phase_type=int', 'phase_type=int:1', true],
    ['', '__proto__=x', true],
  ])('from "%s" to "%s" is a change: %s', (was, is, changed) => {
    expect(compare(c2, phase(`1 AddI ${was}`), phase(`1 AddI ${is}`)).changed).toEqual(changed ? ['1'] : []);
  });

  test('a summary counts each phase against the one before it', async () => {
    const rows = [];
    for await (const row of summarize(c2, await compilationOf('jdk25/saxpy.xml.gz'))) rows.push(row);
    expect(rows).toHaveLength(105);
    expect(rows[0].added).toBe(rows[0].nodes);
    expect(rows[3]).toMatchObject({ position: 4, added: 3, removed: 20, rewired: 14, changed: 0 });
    expect(differs(rows[4])).toBe(false);
  });
});

describe.each([false, true])('across runs: %s', (acrossRuns) => {
  test('an empty phase adds or removes everything', () => {
    const [nothing, some] = [phase(''), phase('1 Parm; 2 Return 1')];
    expect(compare(c2, nothing, some, { acrossRuns })).toMatchObject({ added: ['1', '2'], removed: [], matched: [] });
    expect(compare(c2, some, nothing, { acrossRuns })).toMatchObject({ added: [], removed: ['1', '2'], replaced: [] });
    expect(differs(countsOf(compare(c2, nothing, nothing, { acrossRuns })))).toBe(false);
  });

  test('phases with nothing in common share no node, even with the same ids', () => {
    const difference = compare(c2, phase('1 Parm; 2 NegI _ 1'), phase('1 ConL; 2 AbsL _ 1'), { acrossRuns });
    expect(difference).toMatchObject({ added: ['1', '2'], removed: ['1', '2'], matched: [] });
  });
});

describe('replacement', () => {
  test('the users of a folded phi and region take another node', async () => {
    const { replaced, removed } = await saxpy(3, 4);
    expect(replaced).toContainEqual({ from: '103', to: '23' });
    expect(replaced).toContainEqual({ from: '100', to: '99' });
    expect(removed).toEqual(expect.arrayContaining(replaced.map(({ from }) => from)));
  });

  test('a vector store replaces a scalar one', async () => {
    expect((await saxpy(58, 59)).replaced).toEqual([{ from: '193', to: '1250' }]);
  });

  test('an input of Root that moves into a gap replaces nothing', async () => {
    const { replaced, removed } = await saxpy(3, 4);
    expect(removed).toContain('186');
    expect(replaced.map(({ from }) => from)).not.toContain('186');
  });

  test('nor does one of a region or a phi', () => {
    const kept = '1 IfTrue; 3 IfFalse; 4 Parm; 6 Parm; 9 Return 7 8';
    const before = phase(`${kept}; 2 IfTrue; 5 Parm; 7 Region 7 1 2 3; 8 Phi 7 4 5 6`);
    expect(compare(c2, before, phase(`${kept}; 7 Region 7 1 3; 8 Phi 7 4 6`)).replaced).toEqual([]);
  });

  test('what an instruction absorbs is not replaced by its base', async () => {
    const { before, removed, replaced } = await saxpy(90, 91);
    expect(removed.map((id) => before.opcode(before.rowOf(id)!))).toEqual(
      expect.arrayContaining(['AddP', 'LoadVector']),
    );
    expect(replaced).toEqual([]);
  });

  test('users that disagree name no replacement', () => {
    const kept = '1 Parm; 2 Parm; 6 Return 4 5';
    const before = phase(`${kept}; 3 AddI _ 1 2; 4 NegI _ 3; 5 AbsI _ 3`);
    expect(compare(c2, before, phase(`${kept}; 4 NegI _ 1; 5 AbsI _ 1`)).replaced).toEqual([{ from: '3', to: '1' }]);
    expect(compare(c2, before, phase(`${kept}; 4 NegI _ 1; 5 AbsI _ 2`)).replaced).toEqual([]);
  });
});

describe('applying a difference to the first phase gives the second', () => {
  type Plain = Map<NodeId, { properties: Map<string, string>; inputs: (NodeId | null)[] }>;

  function plain(phase: Phase): Plain {
    const inputsOf = (row: Phase['rows'][number]) =>
      phase.inputs(row).map((input) => (input === null ? null : phase.ids[input]));
    return new Map(
      phase.rows.map((row) => [phase.ids[row], { properties: new Map(phase.properties(row)), inputs: inputsOf(row) }]),
    );
  }

  /** Takes only the added nodes from the second phase, and edits only the nodes that the difference lists. */
  function apply(difference: Difference): Plain {
    const [nodes, target] = [plain(difference.before), plain(difference.after)];
    for (const id of difference.removed) nodes.delete(id);
    const renamed = (id: NodeId | null) => (id === null ? null : (difference.forward.get(id) ?? 'removed'));
    const result: Plain = new Map(
      [...nodes].map(([id, node]) => [renamed(id)!, { ...node, inputs: node.inputs.map(renamed) }]),
    );
    for (const id of difference.rewired) {
      const { inputs } = result.get(id)!;
      for (const { index, after } of changesOf(difference, id).inputs) inputs[index] = after;
      result.get(id)!.inputs = Array.from(inputs.slice(0, inputs.findLastIndex(Boolean) + 1), (input) => input ?? null);
    }
    for (const id of difference.changed) {
      const { properties } = result.get(id)!;
      for (const { name, after } of changesOf(difference, id).properties) {
        if (after === null) properties.delete(name);
        else properties.set(name, after);
      }
    }
    for (const id of difference.added) result.set(id, target.get(id)!);
    return result;
  }

  const canonical = (nodes: Plain) =>
    [...nodes].map(([id, { properties, inputs }]) => JSON.stringify([id, inputs, [...properties].sort()])).sort();

  function holds(before: Phase, after: Phase, acrossRuns: boolean) {
    expect(canonical(apply(compare(c2, before, after, { acrossRuns, bookkeeping: true })))).toEqual(
      canonical(plain(after)),
    );
  }

  test('for any two graphs', () => {
    const id = fc.integer({ min: 1, max: 12 });
    const node = fc.tuple(
      id,
      fc.constantFrom('AddI', 'ConI', 'Phi', 'Region', 'Root', 'Proj'),
      fc.array(fc.oneof(id, fc.constant('_')), { maxLength: 4 }),
      fc.subarray(['dump_spec=a', 'dump_spec=0x00007f0012345678', 'idx=99', 'idealOpcode=AddI', 'reg=L1']),
    );
    const graph = fc
      .uniqueArray(node, { selector: ([id]) => id, maxLength: 12 })
      .map((nodes) => nodes.map((parts) => parts.flat().join(' ')).join(';'));
    const property = fc.property(graph, graph, fc.boolean(), (one, other, across) =>
      holds(phase(one), phase(other), across),
    );
    fc.assert(property, { seed: 5, numRuns: 500 });
  });

  test('for any two phases of the samples', async () => {
    const phases = (
      await Promise.all(['jdk25/branches', 'jdk17/branches', 'jdk11/saxpy'].map((name) => phasesOf(`${name}.xml.gz`)))
    ).flat();
    const any = fc.nat(phases.length - 1);
    const property = fc.property(any, any, fc.boolean(), (one, other, across) =>
      holds(phases[one], phases[other], across),
    );
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

test('only the words that differ are marked', () => {
  const { before, after } = markWords('P=0.25, C=10.0 #int', 'P=0.75, C=10.0 #int');
  expect(before.filter(({ changed }) => changed)).toEqual([{ text: '0.25', changed: true }]);
  expect(after.map(({ text, changed }) => (changed ? `<${text}>` : text)).join('')).toBe('P=<0.75>, C=10.0 #int');
});
