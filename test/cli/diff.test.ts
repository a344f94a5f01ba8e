import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf, runBuilt } from './built.ts';

const [saxpy, again, scalar] = ['saxpy', 'saxpy-again', 'saxpy-scalar'].map((name) => sample(`jdk25/${name}.xml.gz`));
const [osr, fold] = [sample('jdk25/osr.xml.gz'), sample('jdk25/fold.xml.gz')];

function diff(...args: string[]) {
  const { status, stdout } = runBuilt('diff', ...args, '--json');
  return { status, json: JSON.parse(stdout) as Record<string, unknown[]> };
}

test('two phases give ids as strings', () => {
  const { status, json } = diff(saxpy, '--from', '3', '--to', '4');
  expect(status).toBe(0);
  expect([json.added, json.removed, json.rewired, json.changed, json.warnings].map(({ length }) => length)).toEqual([
    3, 20, 14, 0, 0,
  ]);
  expect(json.replaced).toContainEqual({ from: '103', to: '23' });
  expect(json.matched).toContainEqual(['23', '23']);
});

test('two phases as text', () => {
  const { status, stdout } = runBuilt('diff', saxpy, '--from', '3', '--to', '4', '--exit-code');
  expect(status).toBe(1);
  expect(stdout).toContain('- 103 Phi, replaced by 23 ConI\n');
  expect(stdout).toMatch(/3 added, 20 removed, 14 rewired, 0 changed\n$/);
});

test('without phases, each is counted', () => {
  const { phases } = diff(saxpy).json;
  expect(phases[3]).toMatchObject({
    position: 4,
    name: 'After Iter GVN',
    added: 3,
    removed: 20,
    rewired: 14,
    changed: 0,
  });
});

test('--exit-code tells whether two runs diverge', () => {
  expect(diff(saxpy, again, '--exit-code')).toMatchObject({ status: 0, json: { firstDivergence: null } });
  expect(diff(saxpy, scalar, '--exit-code')).toMatchObject({
    status: 1,
    json: { firstDivergence: { from: 55, to: 55 } },
  });
});

test('across runs, one phase names the one aligned with it', () => {
  expect(diff(saxpy, scalar, '--from', 'last').json).toMatchObject({ from: 105, to: 88 });
  const { status, stderr } = runBuilt('diff', saxpy, scalar, '--from', '55');
  expect([status, stderr]).toEqual([2, expect.stringContaining('Choose a phase with --to')]);
});

test('different methods are compared, with a warning', () => {
  const { status, json } = diff(fold, saxpy, '--from', 'last', '--to', 'last');
  expect(status).toBe(0);
  expect(JSON.stringify(json.warnings)).toContain('The methods differ');
});

test('several compilations need a choice, or --all', () => {
  expect(runBuilt('diff', osr).status).toBe(2);
  expect(diff(osr, '-c', '1', '--other', '2').json.firstDivergence).toEqual({ from: 1, to: 1 });
  expect(diff(osr, osr, '--all', '--exit-code')).toMatchObject({
    status: 0,
    json: {
      compilations: [1, 2].map((position) => ({ compilation: position, other: position, firstDivergence: null })),
    },
  });
});

test('compares the last phases of all compilations', () => {
  const lastOf = (other: string) =>
    jsonOf('diff', sample('jdk25/saxpy.xml.gz'), sample(other), '--all', '--from', 'last', '--to', 'last').compilations;
  expect(lastOf('jdk25/saxpy-again.xml.gz')).toMatchObject([{ firstDivergence: null, added: 0 }]);
  expect(lastOf('jdk25/saxpy-scalar.xml.gz')).toMatchObject([{ firstDivergence: { from: 105 } }]);
});

test.each([
  ['jdk11/branches.xml.gz', 'jdk17/branches.xml.gz', null],
  ['jdk11/saxpy.xml.gz', 'jdk17/saxpy.xml.gz', { from: 11, to: 11 }],
  // JDK 25 has peephole optimizations that JDK 17 lacks.
  ['jdk17/text.xml', 'jdk25/text.xml', { from: 3, to: 3 }],
  // JDK 25 parses loop predicates into other nodes. Its dump also has one more phase before that.
  ['jdk17/branches.xml.gz', 'jdk25/branches.xml.gz', { from: 1, to: 2 }],
])('%s and %s diverge where their graphs do', (one, other, divergence) => {
  expect(jsonOf('diff', sample(one), sample(other)).firstDivergence).toEqual(divergence);
});

test('a column that has only zeros is aligned as the other counts are', () => {
  const file = sample('jdk25/fold.xml.gz');
  const [heading, first] = runBuilt('diff', file, file).stdout.split('\n');
  expect(first.indexOf('·')).toBe(heading.indexOf('added') + 'added'.length - 1);
});
