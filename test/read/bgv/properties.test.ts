import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../../src/compare/compare.ts';
import { dialectOf } from '../../../src/dialect/registry.ts';
import { IdealscopeError } from '../../../src/model/errors.ts';
import { nodePlatform } from '../../../src/node/platform.ts';
import { DumpFile } from '../../../src/read/dump-file.ts';
import { DEFAULT_FILTERS, draw } from '../../diagram/pictures.ts';
import { asText, contentOf, phasesOf, read, sourceOf } from '../reading.ts';
import { javaDump, truffleDump } from './graphs.ts';

fc.configureGlobal({ seed: 5, numRuns: Number(process.env.IDEALSCOPE_RUNS ?? 150) });

const dump = Buffer.concat([javaDump({ poolSize: 60 }), truffleDump()]);
const place = fc.noBias(fc.nat(dump.length - 1));

async function resultOrCleanError(work: () => Promise<unknown>) {
  await work().catch((error: unknown) => {
    if (!(error instanceof IdealscopeError)) throw error;
    expect(error.message).toContain('x.xml');
  });
}

test('a cut file gives the phases before the cut unchanged', async () => {
  const all = (await read(dump)).phases.map(asText);
  await fc.assert(
    fc.asyncProperty(place, (end) =>
      resultOrCleanError(async () => {
        const { phases, warnings } = await read(dump.subarray(0, end));
        for (const phase of phases.filter(({ incomplete }) => !incomplete)) expect(all).toContain(asText(phase));
        if (phases.some(({ incomplete }) => incomplete)) expect(warnings).toHaveLength(1);
      }),
    ),
  );
});

test('a file that grows in any steps gives what the whole file gives', async () => {
  const whole = asText(await read(dump));
  await fc.assert(
    fc.asyncProperty(fc.array(place, { maxLength: 6 }), async (ends) => {
      const source = sourceOf(dump);
      const file = new DumpFile(source, nodePlatform);
      for (const end of [...ends.map((at) => Math.max(4, at)).sort((a, b) => a - b), dump.length]) {
        source.size = end;
        await file.load();
        for (const compilation of file.compilations.slice(-1)) await phasesOf(compilation);
      }
      expect(asText(await contentOf(file))).toBe(whole);
    }),
    { numRuns: 30 },
  );
});

test('corrupted bytes give a clean error, or phases that can be counted, compared and drawn', async () => {
  // Small values turn an id into another node's, which makes graphs that are readable and yet make no sense.
  const byte = fc.oneof(fc.nat(25), fc.nat(255));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(place, byte), { minLength: 1, maxLength: 3 }), (changes) =>
      resultOrCleanError(async () => {
        const bytes = Buffer.from(dump);
        for (const [at, value] of changes) bytes[at] = value;
        const file = new DumpFile(sourceOf(bytes), nodePlatform);
        await file.load();
        for (const compilation of file.compilations) {
          await compilation.readMethod();
          const phases = await phasesOf(compilation);
          for (const [at, phase] of phases.entries()) {
            const counts = { nodes: phase.size, edges: phase.edges.length, blocks: phase.blocks.length };
            expect(compilation.phases[at].counts ?? counts).toEqual(counts);
            compare(dialectOf(phase), phases[0], phase);
            await draw(phase, { view: 'blocks', filters: DEFAULT_FILTERS });
          }
        }
      }),
    ),
  );
});
