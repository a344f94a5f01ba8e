import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkCompilation } from '../../../src/analysis/check.ts';
import { checkPhase } from '../../../src/dialect/c2/check.ts';
import { nodeLineOf } from '../../../src/dialect/c2/node-text/print.ts';
import type { Compilation } from '../../../src/model/dump.ts';
import { buildPhase, type Phase } from '../../../src/model/phase.ts';
import { openDump } from '../../../src/node/open-dump.ts';
import { decodePhase } from '../../../src/read/node-text/decode-phase.ts';
import { compilationWith, edited } from '../../compare/compilations.ts';
import { compilationOf, phase, phaseOf, sample } from '../../dumps.ts';

async function problemsIn(compilation: Compilation) {
  const found: string[] = [];
  for await (const { position, problems } of checkCompilation(compilation)) {
    for (const { node, rule } of problems) found.push(`${position}: ${node} ${rule}`);
  }
  return found;
}

const rulesOf = (phase: Phase) => checkPhase(phase).map(({ node, rule }) => `${node} ${rule}`);

const sound = ['jdk11', 'jdk17', 'jdk25', 'igv', 'derived']
  .flatMap((folder) => readdirSync(sample(folder)).map((file) => `${folder}/${file}`))
  .filter((name) => !/broken-graphs|wrong-edges/.test(name));

test.each(sound)('%s is sound', async (name) => {
  const dump = await openDump(sample(name));
  for (const compilation of dump.compilations) expect(await problemsIn(compilation)).toEqual([]);
  await dump.close();
});

test('each defect of broken-graphs is found', async () => {
  expect(await problemsIn(await compilationOf('derived/broken-graphs.xml'))).toEqual([
    '2: 213 unreachable-control',
    '2: 230 no-successor',
    '3: 155 region-not-block-start',
    '4: 18 phi-without-region',
    '5: 18 missing-node',
  ]);
});

test('each wrong edge of wrong-edges is found at the node that it enters', async () => {
  const compilation = await compilationOf('derived/wrong-edges.xml.gz');
  const messagesAt = async (position: number) => {
    const graph = await compilation.readPhase(position);
    return checkPhase(graph).map(({ node, message }) => `${graph.property(graph.rowOf(node)!, 'idx')}: ${message}`);
  };
  expect(await messagesAt(1)).toEqual([]);
  expect(await messagesAt(2)).toEqual([
    '125: Input 1, 162 CastII, does not dominate its use, through this node, by 127 RangeCheck: it is defined in B11 (after 152 IfTrue) and needed in B9 (after 115 IfTrue), and their common dominator is B9 (after 115 IfTrue)',
  ]);
  expect(await messagesAt(3)).toEqual(['191: Input 1 closes a data cycle that has no phi: 191 AddI ← 191 AddI']);
  expect(await messagesAt(4)).toEqual(['107: Phi lacks input 2, though 99 IfTrue enters 104 Region by that path']);
  expect(await messagesAt(5)).toContain('146: Input 1, 169 AddF, is a value where memory is needed');
});

describe('a diamond', () => {
  const NODES = [
    ...['0 Root 0 20', '1 Con 0 type=top', '3 Start 3 0', '5 Parm 3 category=control', '6 Parm 3 category=data'],
    ...['10 If 5 6', '11 IfTrue 10', '12 IfFalse 10', '13 CastII 11 6', '14 CastII 12 6'],
    ...['15 Region 15 11 12 is_block_start=true', '16 Phi 15 13 14', '20 Return 15 16'],
  ];

  /** With some nodes replaced or added. */
  function diamond(changes = '') {
    const lines = [...NODES, ...changes.split('; ')];
    return phase([...new Map(lines.map((line) => [line.split(' ')[0], line])).values()].join(';'));
  }

  test.each([
    ['16 Phi 15 14 14', '16 phi-input-not-dominating'],
    ['16 Phi 15 13 14 6', '16 phi-input-without-path'],
    ['16 Phi 15 13', '16 phi-lacks-input'],
    ['20 Return 15 13', '20 use-not-dominated'],
    ['13 CastII 11 17; 17 AddI _ 6 14', '17 use-not-dominated'],
    ['20 Return 15 17; 17 AddI _ 6 18; 18 SubI _ 17 6', '18 data-cycle'],
    ['20 Return 15 17; 17 AddI _ 6 7; 7 Parm 3 category=memory', '17 wrong-kind-of-input'],
    ['20 Return 15 17; 17 AddI 6 6 6', '17 wrong-kind-of-input'],
    ['20 Return 15 16 6', '20 wrong-kind-of-input'],
    ['16 Phi 15 11 14', '16 phi-input-is-control'],
    ['16 Phi 10 13 14', '16 phi-without-region'],
    ['0 Root 0 20 21; 21 Halt 15', '15 several-successors'],
    ['0 Root 0 20 21; 21 Halt 11', '11 several-successors'],
    ['0 Root 0 20 21; 21 Halt 22; 22 Region 22 is_block_start=true', '22 region-without-control'],
    ['0 Root 0 20 21; 21 Halt 6', '21 unreachable-control'],
    ['15 Region 15 11 1 is_block_start=true', '12 no-successor'],
  ])('with %s has %s', (changes, expected) => {
    expect(rulesOf(diamond(changes))).toEqual([expected]);
  });

  test.each([
    ['nothing', ''],
    ['nodes that Root does not reach', '30 Phi _ 6; 31 If; 32 Halt 15'],
    ['control that top cuts off', '0 Root 0 20 21; 21 Halt 1'],
    ['a top input of a phi', '16 Phi 15 13 14 1'],
    [
      'a dead region on the way',
      '30 Region _ 11; 31 Phi 30 13; 15 Region 15 30 12 is_block_start=true; 16 Phi 15 31 14',
    ],
    ['a value pinned below a dead region', '30 Region _ 11; 13 CastII 30 6'],
  ])('is sound with %s', (_, changes) => {
    expect(rulesOf(diamond(changes))).toEqual([]);
  });

  test('a lasting problem is named at its first phase, and again after a pause', async () => {
    const phases = ['', '16 Phi _ 13 14', '16 Phi _ 13 14', '', '16 Phi _ 13 14'].map(diamond);
    expect(await problemsIn(compilationWith(phases))).toEqual(['2: 16 phi-without-region', '5: 16 phi-without-region']);
  });

  test('what a cut file may have lost is no problem', () => {
    const whole = diamond('16 Phi 99 13 14');
    const nodes = whole.rows.map((row) => ({ id: whole.ids[row], properties: whole.properties(row) }));
    expect(rulesOf(whole)).toContain('16 missing-node');
    expect(
      rulesOf(buildPhase(nodes, { name: '', edges: [...whole.edges, ...whole.danglingEdges], incomplete: true })),
    ).toEqual([]);
  });
});

describe('an OOP map', async () => {
  const final = await phaseOf('jdk25/live-oops.xml.gz');
  const withMap = (map: string) =>
    edited(final, (properties, id) => id === '24' && properties.set('oopmap', `OopMap {${map} off=44/0x2c}`));

  test.each([
    ['[0]=Oop [8]=Oop', 'RBP'],
    ['rbp=Oop [8]=Oop', 'rsp + #0'],
    ['rbp=Oop [0]=Oop', 'rsp + #8'],
  ])('of only %s lacks %s', (map, part) => {
    expect(checkPhase(withMap(map))).toMatchObject([{ node: '24', rule: 'oop-not-in-map', part }]);
  });

  test('is not judged where the names of the registers are unknown', () => {
    const riscv = edited(final, (properties) => {
      for (const [name, value] of properties) {
        if (name === 'reg') properties.set(name, value.replace('RBP', 'R10').replace('RSP', 'R2').replace('rsp', 'sp'));
        if (name === 'oopmap') properties.set(name, value.replace('rbp', 'c_rarg0'));
      }
    });
    expect(rulesOf(riscv)).toEqual([]);
  });

  test('need not hold the arguments of a call whose signature is cut off', async () => {
    const cut = edited(await phaseOf('jdk25/wide-index.xml.gz'), (properties) => {
      const details = properties.get('dump_spec') ?? '';
      if (details.includes('::computeIfAbsent'))
        properties.set('dump_spec', details.slice(0, details.indexOf(' ( ') + 20));
    });
    expect(rulesOf(cut)).toEqual([]);
  });

  test('must hold the base of a derived pointer', () => {
    expect(rulesOf(withMap('rbp=Oop [0]=Oop [8]=Oop rbx=Derived_oop_[8]'))).toEqual([]);
    expect(rulesOf(withMap('rbp=Oop [0]=Oop [8]=Oop rbx=Derived_oop_[16]'))).toEqual(['24 base-not-in-map']);
  });
});

describe('node text', () => {
  const rulesOfText = (lines: readonly (string | undefined)[]) => rulesOf(decodePhase(lines.join('\n'), 'Nodes', ''));

  test.each(['phases', 'bfs', 'loop-opts'])('is sound wherever %s.txt is cut', (name) => {
    for (const list of readFileSync(sample(`text/${name}.txt`), 'utf8').split(/AFTER:|BB#000:|\(gdb\)/)) {
      const lines = list.split('\n');
      for (const [at, line] of lines.entries()) {
        const head = lines.slice(0, at);
        const others = at % 8 === 0 ? [[...head, line.slice(0, line.indexOf(']]') + 6)], lines.slice(at)] : [];
        expect([head, ...others].flatMap(rulesOfText), line).toEqual([]);
      }
    }
  });

  test.each(sound)('that is printed from %s is sound, whole and with lines left out', async (name) => {
    const dump = await openDump(sample(name));
    for (const compilation of dump.compilations) {
      for (const { position } of compilation.phases.filter(({ incomplete }) => !incomplete)) {
        const graph = await compilation.readPhase(position);
        const lines = graph.rows.map((row) => nodeLineOf(graph, row));
        const thinned = lines.filter((_, at) => at === 0 || (at + position) % 7 !== 0);
        expect([lines, thinned].flatMap(rulesOfText), `phase ${position}`).toEqual([]);
      }
    }
    await dump.close();
  });

  test.each([
    ['a stub', '', []],
    ['an instruction that shows no type', '7  rep_stos  === _  [[ 2 ]]', []],
    ['a constant', '7  ConI  === 0  [[ 2 ]]  #int:1', ['2 wrong-kind-of-input']],
  ])('blames a memory input only if its kind is known: %s', (_, line, rules) => {
    expect(rulesOfText(['0  Root  === 0 2  [[ 0 ]]', '2  Return  === 5 6 7 8 9  [[ 0 ]]', line])).toEqual(rules);
  });

  test('does not take a stub for control because a projection uses it', () => {
    const lines = [
      '0  Root  === 0 2  [[ 0 ]]',
      '2  Ret  === 3 6 7 8 9 4  [[ 0 ]]',
      '3  Region  === 3 5  [[ 3 2 4 ]]',
      '4  Phi  === 3 10  [[ 2 ]]  #int',
      '11  MachProj  === 10  [[ ]] #1',
    ];
    expect(rulesOfText(lines)).toEqual([]);
  });
});
