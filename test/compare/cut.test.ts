import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../src/compare/compare.ts';
import { overlay } from '../../src/compare/overlay.ts';
import { c2 } from '../../src/dialect/c2/c2.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { DumpFile } from '../../src/read/dump-file.ts';
import { phaseOf } from '../dumps.ts';
import { endOfPhase, xmlOf } from '../node/scratch.ts';
import { sourceOf } from '../read/reading.ts';

async function lastPhaseOf(xml: Buffer) {
  const file = new DumpFile(sourceOf(xml), nodePlatform);
  await file.load();
  const [compilation] = file.compilations;
  return compilation.readPhase(compilation.phases.length).finally(() => file.close());
}

test.each([
  ['jdk25/saxpy', 4],
  ['jdk17/saxpy', 3],
  ['jdk11/saxpy', 3],
])('in %s, a cut in phase %i makes no difference that the whole phase lacks', async (name, position) => {
  const xml = xmlOf(name);
  const other = await phaseOf(`${name}.xml.gz`, 1);
  const whole = await phaseOf(`${name}.xml.gz`, position);
  const range = { min: xml.indexOf('<nodes>', endOfPhase(xml, position - 1)), max: endOfPhase(xml, position) - 10 };
  let found = 0;
  const property = fc.asyncProperty(fc.integer(range), fc.boolean(), async (size, isLater) => {
    const cut = await lastPhaseOf(xml.subarray(0, size));
    const [known, all] = [cut, whole].map((one) => (isLater ? compare(c2, other, one) : compare(c2, one, other)));
    for (const kind of ['added', 'removed', 'rewired', 'changed'] as const) {
      expect(all[kind]).toEqual(expect.arrayContaining([...known[kind]]));
      found += known[kind].length;
    }
    const both = overlay(known);
    expect(both.phase.edges.map(both.edgeChange)).not.toContain(isLater ? 'removed' : 'added');
  });
  await fc.assert(property, { seed: 12, numRuns: 60 });
  expect(found).toBeGreaterThan(0);
});
