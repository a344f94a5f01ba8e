import { describe, expect, test } from 'vitest';
import { versionAt } from '../../../src/analysis/profile/code-versions.ts';
import { namesRecordedMethod, parseDumpedName } from '../../../src/analysis/profile/method-names.ts';
import { sumOf } from '../../../src/analysis/profile/phase-samples.ts';
import { reportSamples } from '../../../src/analysis/profile/report.ts';
import { buildDiagram } from '../../../src/diagram/build-diagram.ts';
import { nodesOfLoop } from '../../../src/dialect/loops.ts';
import { annotate } from '../../../src/dialect/registry.ts';
import { samplesIn } from '../../../src/dialect/sample-shares.ts';
import { idxOf } from '../../../src/model/node-index.ts';
import { sample } from '../../dumps.ts';
import { profileOf, without } from './profiles.ts';

const PARSED = 1;
const MATCHING = 2;
const FINAL = 3;

const hot = await profileOf(['hot.jfr', 'hot.xml']);

/** The positions of a compilation, with the idx of the nodes that the dump itself puts there. */
async function positionsOf({ profile, byId }: typeof hot, id: number, phase: number) {
  const onPhase = await profile.samplesOnPhase(byId(id), phase);
  const idx = (ids: readonly string[]) => ids.map((one) => Number(idxOf(onPhase.phase, onPhase.phase.rowOf(one)!)));
  return reportSamples(profile, byId(id), onPhase).positions.map((position) => ({
    ...position,
    path: [position, ...position.callers].map(({ method, bci }) => `${method}@${bci}`).join(' '),
    own: idx(position.nodes.filter((node) => !position.inferred.includes(node))).sort((a, b) => a - b),
  }));
}

const graphOf = async (id: number, phase: number) =>
  annotate(await hot.byId(id).readPhase(phase), await hot.profile.layerOf(hot.byId(id), phase));

const messagesOf = ({ profile }: typeof hot) => profile.warnings.map(({ message }) => message).join('\n');

describe("a recording of the dump's run", () => {
  test('is recognized by its compile ids, and gives no warning', () => {
    expect([hot.profile.run.kind, hot.profile.warnings]).toEqual(['same', []]);
  });

  test('keeps apart the two calls through which one method is inlined', async () => {
    expect((await positionsOf(hot, 55, PARSED)).slice(0, 2)).toMatchObject([
      { path: 'Hot.mix@11 Hot.checksum@27', samples: 443, own: [217] },
      { path: 'Hot.mix@11 Hot.checksum@17', samples: 425, own: [173] },
    ]);
    const [hottest] = await positionsOf(hot, 55, FINAL);
    expect(hottest.own).toEqual([105, 128, 150, 173, 244]);
    expect(hottest.inferred.length).toBeGreaterThan(0);
  });

  test('follows a lambda through its hidden class', async () => {
    expect((await positionsOf(hot, 57, FINAL))[1]).toMatchObject({ samples: 19, bci: 9, own: [159, 201, 221] });
  });

  test("places at least 95% of the samples in the dump's compilations on nodes", async () => {
    const { profile } = hot;
    const phases = await Promise.all(profile.hottest.map((one) => profile.samplesOnPhase(one, FINAL)));
    expect(sumOf(phases)).toBe(1672);
    expect(phases.reduce((sum, { unplaced }) => sum + unplaced, 0)).toBeLessThan(0.05 * 1672);
  });

  test('counts every sample once', () => {
    expect(hot.profile.counts.unplaced).toEqual({ interpreted: 49, c1: 0, notInDump: 34, outsideJava: 0, noStack: 0 });
    expect(sumOf([...hot.profile.counts.compilations.values()]) + 49 + 34).toBe(1755);
  });

  test.each([
    ['its events', () => hot],
    ['its deoptimization alone', () => profileOf(['hot.jfr', 'hot.xml'], without('jdk.Compilation'))],
  ])('divides a method between its versions by the times of %s', async (_, join) => {
    const { profile, byId } = await join();
    expect([58, 59, 72].map((id) => profile.samplesOf(byId(id)))).toEqual([0, 36, 35]);
  });

  test.each([PARSED, MATCHING, FINAL])('counts no sample twice in the blocks of phase %i', async (position) => {
    const graph = await graphOf(55, position);
    const { phase, dialect } = graph;
    const { blocks } = dialect.controlFlow.blocksOfAllNodes(phase);
    const shares = blocks.map(({ nodes }) =>
      samplesIn(
        graph,
        nodes.map((id) => phase.rowOf(id)!),
      )!,
    );
    const { samples, unplaced } = await hot.profile.samplesOnPhase(hot.byId(55), position);
    expect([sumOf(shares), samples]).toEqual([885 - unplaced, 885]);
  });

  test.each([MATCHING, FINAL])('gives the main loop of phase %i nearly all that its copies share', async (position) => {
    const graph = await graphOf(55, position);
    const main = graph.dialect.loopsOf(graph.phase).loops.find(({ role }) => role === 'main')!;
    expect(samplesIn(graph, nodesOfLoop(main))!.samples).toBeGreaterThan(850);
  });

  test('colours the hot nodes and their block, and says why', async () => {
    const options = { view: 'cfg', template: '[idx]', filters: ['color-by-category', 'color-by-samples'] } as const;
    const { figures, blocks } = await buildDiagram(await graphOf(55, FINAL), options);
    const figure = (idx: string) => figures.find(({ lines }) => lines[0] === idx)!;
    expect(figure('105')).toMatchObject({ paint: '#d7191c', details: ['position: 443 samples'] });
    expect(figure('0').paint).toBe(null);
    const hottest = blocks.find((block) => block.figures.includes(figures.indexOf(figure('105'))))!;
    expect(hottest.samples).toMatchObject({ paint: '#d7191c', percent: expect.closeTo(50, 0) });
  });
});

describe('a recording of another run', () => {
  test("by async-profiler is matched as far as the dump's method, with native time on the call", async () => {
    const joined = await profileOf(['async.jfr', 'hot.xml']);
    expect(messagesOf(joined)).toMatch(/is of another run than the dump, since C1 compiled in it/);
    expect((await positionsOf(joined, 55, PARSED))[0]).toMatchObject({
      path: 'Hot.mix@11 Hot.checksum@27',
      own: [217],
    });
    const [virtualCall] = await positionsOf(joined, 61, PARSED);
    expect(virtualCall).toMatchObject({ path: 'Hot.areas@15', own: expect.arrayContaining([135]) });
    expect(virtualCall.native).toBeGreaterThanOrEqual(99);
    const [read] = await positionsOf(joined, 71, FINAL);
    expect(read).toMatchObject({ path: 'java.io.FileInputStream.read@24 Hot.read@4', samples: 51, native: 51 });
    expect(joined.profile.counts.unplaced).toMatchObject({ interpreted: 12, c1: 12, outsideJava: 113 });
  });

  test('of the Zero VM is joined by bytecode where it has one, and else by method', async () => {
    const joined = await profileOf(['zero.jfr', 'hot.xml']);
    expect(messagesOf(joined)).toMatch(/Zero VM.*joined by method/);
    expect(await positionsOf(joined, 53, PARSED)).toMatchObject([{ bci: null, samples: 310, match: 'method' }]);
    expect(await positionsOf(joined, 61, PARSED)).toMatchObject([{ path: 'Hot.areas@15', match: 'bytecode' }]);
    const paths = (await positionsOf(joined, 55, PARSED)).map(({ path }) => path);
    expect(paths).toContain('Hot.reduce@null Hot.mix@7 Hot.checksum@27');
  });

  test('without DebugNonSafepoints says what that costs', async () => {
    const joined = await profileOf(['jdk11.jfr', 'hot.xml']);
    expect(messagesOf(joined)).toMatch(/without -XX:\+DebugNonSafepoints.*moved to the next call/);
    expect((await positionsOf(joined, 55, FINAL))[0]).toMatchObject({ path: 'Hot.checksum@34', samples: 155 });
    expect((await profileOf(['chunks.jfr'])).profile.warnings).toEqual([]);
  });

  test('of another program says so, and places nothing', async () => {
    const joined = await profileOf(['async.jfr', sample('jdk25/saxpy.xml.gz')]);
    expect([messagesOf(joined), joined.profile.hottest]).toEqual([expect.stringContaining('another program'), []]);
  });

  test("that is open too does not take the samples from the recording's own", async () => {
    const { profile } = await profileOf([sample('jdk25/saxpy.xml.gz'), 'hot.xml', 'hot.jfr']);
    expect([profile.run.kind, profile.compilations.length, profile.hottest[0].compileId]).toEqual(['same', 13, 55]);
  });
});

test("OSR code runs beside C1's, and gives way to C2's until that is retired", () => {
  const version = (compileId: number, installed: number, more = {}) => ({
    ...{ compileId, installed, compilation: null, osr: false, byC1: false, retired: Infinity },
    ...more,
  });
  const versions = [version(1, 10, { byC1: true }), version(2, 20, { osr: true }), version(3, 30, { retired: 40 })];
  expect([5, 15, 25, 35, 45].map((time) => versionAt(versions, time)?.compileId)).toEqual([undefined, 1, 2, 3, 2]);
});

test.each([
  ['static jint a.B.f(jint, jobject)', 'a.B', '(I[[Ljava/lang/String;)I', true],
  ['static jint a.B.f(jint, jobject)', 'a.B', '(IJ)I', false],
  ['static jint B.f()', 'a.B', '()I', false],
  ['a.B.f(int, long[])', 'a.B', '(I[J)I', true],
  ['B::f', 'a.B', '()I', true],
  ['B::f', 'a.AB', '()I', false],
  ['\\u00c4::f', 'a.Ä', '()I', true],
  ['0x0000000022101ab0::f', 'B$$Lambda$1.0x0000000100001618', '()I', true],
  ['0x0000000022101ab0::f', 'B', '()I', false],
  ['virtual jint B$$Lambda/0x01ab0.f()', 'B$$Lambda$7+0x0f00.12345', '()I', true],
])('%s against %s.f%s is %s', (dumped, className, descriptor, same) => {
  expect(namesRecordedMethod(parseDumpedName(dumped), { className, name: 'f', descriptor, native: false })).toBe(same);
});
