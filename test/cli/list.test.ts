import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf, runBuilt } from './built.ts';

const expected = JSON.parse(readFileSync(sample('expected.json'), 'utf8'));

test.each(['fold', 'live-oops', 'branches', 'escape', 'osr', 'saxpy', 'spills'])('counts the phases of %s', (name) => {
  const file = `jdk25/${name}.xml.gz`;
  const compilations = expected[file].map(({ name, phases }: { name: string; phases: unknown[][] }, at: number) => ({
    position: at + 1,
    name,
    compileId: expect.any(Number),
    osr: expect.any(Boolean),
    phaseCount: phases.length,
    phases: phases.map(([name, nodes, edges, blocks], i) => ({ position: i + 1, name, nodes, edges, blocks })),
  }));
  expect(jsonOf('list', sample(file), '--phases')).toEqual({ compilations, warnings: [] });
});

test('marks OSR compilations, and chooses one', () => {
  const osr = sample('jdk25/osr.xml.gz');
  expect(runBuilt('list', osr).stdout.split('\n')[1]).toMatch(/^1 .*Demo\.osr.*\(OSR\)$/);
  expect(jsonOf('list', osr, '-c', '2').compilations).toMatchObject([{ position: 2, osr: false }]);
});

test('a cut file has status 0, one warning and an incomplete last phase', () => {
  const { status, stdout, stderr } = runBuilt('list', sample('derived/cut-mid-tag.xml'), '--phases', '--json');
  const { compilations, warnings } = JSON.parse(stdout);
  expect([status, warnings.length, stderr]).toEqual([0, 1, `warning: ${warnings[0].message}\n`]);
  expect(compilations[0].phases.at(-1).incomplete).toBe(true);
});

test("lists a run's threads in compile-id order, and says when one is left out", () => {
  const [first, second] = [sample('jdk25/threads.xml.gz'), sample('jdk25/threads1.xml.gz')];
  const { compilations, warnings } = jsonOf('list', second, first);
  const ids: number[] = compilations.map(({ compileId }: { compileId: number }) => compileId);
  expect([ids, warnings]).toEqual([ids.toSorted((a, b) => a - b), []]);
  expect(runBuilt('list', first).stderr).toContain('threads1.xml.gz');
});

test('a dump with no compilations is no error', () => {
  expect(jsonOf('list', sample('jdk25/no-compilations.xml'))).toEqual({ compilations: [], warnings: [] });
});

test('sorts by the nodes of the last phase, which is not by bytes', () => {
  const files = ['jdk25/escape.xml.gz', 'jdk25/text.xml'].map(sample);
  expect(jsonOf('list', ...files, '--by-size').compilations[0].position).toBe(1);
  expect(jsonOf('list', ...files, '--by-nodes').compilations).toMatchObject([
    { position: 2 },
    { position: 1, nodes: 18 },
  ]);
});
