import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { locateEvents, typesNamed } from '../../../src/analysis/profile/events.ts';
import { nodePositionsIn } from '../../../src/analysis/profile/node-positions.ts';
import { collectEvents, INTERNAL_TYPES } from '../../../src/analysis/profile/recorded-events.ts';
import { reportSite } from '../../../src/analysis/profile/report.ts';
import { scratch } from '../../node/scratch.ts';
import { profileOf } from './profiles.ts';

const hot = await profileOf(['hot.jfr', 'hot.xml']);

/** The sites that are in the dump, with their nodes as `idx Opcode`. */
async function sitesOf({ profile }: typeof hot, phase: number) {
  const sites = [];
  for (const site of await profile.sites()) {
    if (!site.place) continue;
    const nodes = await nodePositionsIn(site.place.compilation, phase);
    const report = reportSite(profile, site, nodes);
    const rows = report.nodes.map((id) => nodes.phase.rowOf(id)!);
    const labels = rows.map((row) => `${nodes.phase.property(row, 'idx')} ${nodes.phase.opcode(row)}`);
    sites.push({ ...report, labels, id: site.place.compilation.compileId });
  }
  return sites;
}

describe('locks on value-based classes', () => {
  test.each([
    ['value-based.jfr', 'main', 'virtual-worker (virtual)'],
    ['value-based.log', 'unnamed thread', 'unnamed thread (virtual)'],
  ])('of %s mark only the guilty locks', async (name, platform, virtual) => {
    const joined = await profileOf([name, 'value-based.xml']);
    const sites = await sitesOf(joined, 1);
    expect(sites).toMatchObject([
      { id: 48, subject: 'java.lang.Integer', count: 24, thread: platform, labels: ['69 Lock'] },
      { id: 50, subject: 'java.lang.Character', count: 16, thread: virtual, labels: ['53 Lock'] },
    ]);
    expect(sites[1].stack.slice(0, 2).map(({ method }) => method)).toEqual(['Locks.add', 'Locks.onVirtual']);
    expect((await sitesOf(joined, 2))[0].labels).toEqual(['80 CallStaticJavaDirect']);
  });

  test('are not counted twice when the log comes with its recording', async () => {
    const sites = await sitesOf(await profileOf(['value-based.log', 'value-based.jfr', 'value-based.xml']), 1);
    expect(sites.map(({ count }) => count)).toEqual([24, 16]);
  });

  test('keep their stacks when the log comes with a recording that lacks them', async () => {
    const sites = await sitesOf(await profileOf(['value-based.log', 'zero.jfr', 'value-based.xml']), 1);
    expect(sites.map(({ labels }) => labels)).toEqual([['69 Lock'], ['53 Lock']]);
  });

  test("have an unknown site where the log has only the carrier's stack, and are told apart by thread id", async () => {
    const path = scratch()('older.log');
    const lines = [
      '[0.1s][71] Synchronizing on object 0x07ff of klass java.lang.Character',
      '[0.1s][70] Synchronizing on object 0x07f0 of klass java.lang.Integer',
      '[0.1s][71] \tat jdk.internal.vm.Continuation.run(java.base@21/Continuation.java:248)',
      '[0.1s][70] \tat Locks.onPlatform(Locks.java:13)',
      '[0.1s][71] \tat java.lang.VirtualThread.runContinuation(java.base@21/VirtualThread.java:221)',
    ];
    writeFileSync(path, lines.join('\r\n'));
    const { profile } = await profileOf([path, 'value-based.xml']);
    expect(await profile.sites()).toMatchObject([
      {
        thread: { id: '71', virtual: true },
        place: null,
        stack: [],
        unknownBecause: expect.stringContaining('carrier'),
      },
      { thread: { id: '70', virtual: false }, place: { compilation: { compileId: 48 } } },
    ]);
  });
});

describe("the compiler's events", () => {
  test('mark the trap that fired and the sampled allocation, and lead to the next compilation', async () => {
    const [allocation, trap] = await sitesOf(hot, 3);
    expect(allocation).toMatchObject({ id: 62, subject: 'Hot$Pair', count: 347, labels: ['50 CallStaticJavaDirect'] });
    expect(trap).toMatchObject({ id: 59, count: 1, labels: ['180 CallStaticJavaDirect'], next: hot.byId(72).position });
    expect((await sitesOf(hot, 1))[0].labels).toEqual([expect.stringMatching(/ Allocate$/)]);
    const row = (await hot.byId(59).readPhase(3)).rowOf(trap.nodes[0])!;
    const layer = await hot.profile.layerOf(hot.byId(59), 3);
    expect(layer.get('events')!(row)).toBe('deoptimized 1×: unstable_if, reinterpret');
  });

  test("give each of the dump's phases the time since the one before it", async () => {
    const { phaseTimes, compileTime, notInlined } = (await hot.profile.compilerWork()).workOf(hot.byId(69));
    expect(phaseTimes.map((time) => Math.round(time! / 1e5) / 10)).toEqual([2, 12.2, 8.3]);
    expect(compileTime).toBeCloseTo(22.5e6, -5);
    expect(notInlined).toMatchObject([{ bci: 14, callee: 'Hot.scramble', reason: 'hot method too big' }]);
  });

  test('are not laid over the dump of another run', async () => {
    const { profile, byId } = await profileOf(['killed.jfr', 'hot.xml']);
    expect((await profile.compilerWork()).workOf(byId(69))).toMatchObject({ compileTime: null, notInlined: [] });
  });

  test('of the internal types are in the compilation and phase that their thread was in', async () => {
    const events = await collectEvents(hot.profile.recording, INTERNAL_TYPES);
    const located = await locateEvents(hot.profile, events, () => null);
    const texts = located.filter(({ event }) => event.type === 'jdk.Text');
    for (const { event, compilation } of texts) {
      expect(compilation).toBe(hot.byId(Number(/\d+$/.exec(String(event.fields.text)))) ?? null);
    }
    expect(texts.filter(({ phase }) => phase === 2)).toHaveLength(13);
    const steps = located.filter(
      ({ event, compilation }) => event.type === 'jdk.Duration' && compilation === hot.byId(62),
    );
    expect(steps.slice(0, 2).map(({ step }) => step)).toEqual(['PhaseIdealLoop before EA', 'PhaseIdealLoop 1']);
  });
});

test('a type of events is named in full, without its package, or with a wildcard', () => {
  const named = (choice: string) => typesNamed(hot.profile.recording, choice).sort();
  expect([named('value'), named('Compilation*'), named('jdk.ThreadPark')]).toEqual([
    ['jdk.Value'],
    ['jdk.Compilation', 'jdk.CompilationFailure'],
    [],
  ]);
  expect(() => named('Valeu')).toThrow(/no events of type "Valeu". It has:[^]*jdk\.Value/);
});
