import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../../src/compare/compare.ts';
import { dialectOf } from '../../../src/dialect/registry.ts';
import { IdealscopeError } from '../../../src/model/errors.ts';
import type { Phase } from '../../../src/model/phase.ts';
import { nodePlatform } from '../../../src/node/platform.ts';
import { DumpFile } from '../../../src/read/dump-file.ts';
import { DEFAULT_FILTERS, draw } from '../../diagram/pictures.ts';
import { asText, contentOf, phasesOf, read, sourceOf } from '../reading.ts';
import { graalPhase } from '../../dialect/graal/phases.ts';
import { clamp, javaDump, sumOfSquares, truffleDump } from './graphs.ts';

fc.configureGlobal({ seed: 5, numRuns: Number(process.env.IDEALSCOPE_RUNS ?? 150) });

const dump = Buffer.concat([javaDump({ poolSize: 60 }), truffleDump()]);
const place = fc.noBias(fc.nat(dump.length - 1));

async function resultOrCleanError(work: () => Promise<unknown>) {
  await work().catch((error: unknown) => {
    if (!(error instanceof IdealscopeError)) throw error;
    expect(error.message).toContain('x.xml');
  });
}

async function askEverything(first: Phase, phase: Phase) {
  const dialect = dialectOf(phase);
  compare(dialect, first, phase);
  dialect.loopsOf(phase);
  for (const row of phase.rows) {
    dialect.jvmStateOf(phase, row, null);
    if (dialect.memory.sliceOf(phase, row)) dialect.memory.sourcesOf(phase, row);
  }
  for (const view of ['sea', 'blocks'] as const) {
    const { figures, connections } = await draw(phase, { view, filters: DEFAULT_FILTERS });
    expect(
      connections.every(
        ({ from, fromSlot, to, toSlot }) => figures[from].outputs[fromSlot] && figures[to].inputs[toSlot],
      ),
    ).toBe(true);
  }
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
            await askEverything(phases[0], phase);
          }
        }
      }),
    ),
  );
});

test('a graph whose edges lead anywhere can be compared and drawn', async () => {
  const properties = { compilationIdentifier: 'Truffle' };
  const graphs = fc.constantFrom(clamp, sumOfSquares({ inlined: false }), sumOfSquares({ scheduled: true }));
  const rewirings = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.noBias(fc.integer({ min: -1, max: 26 }))), {
    maxLength: 8,
  });
  await fc.assert(
    fc.asyncProperty(graphs, rewirings, async (sound, changes) => {
      const rewired = structuredClone(sound);
      const lists = rewired.nodes.flatMap(({ ports = {} }) => Object.values(ports));
      for (const [at, id] of changes) lists[at % lists.length].splice(at % 2 ? 0 : -1, 1, id);
      await askEverything(await graalPhase(sound), await graalPhase({ ...rewired, properties }));
    }),
  );
});
