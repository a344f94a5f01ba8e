import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { compilationsOf } from '../../src/analysis/assert/check-rules.ts';
import { makeRule, parseRules } from '../../src/analysis/assert/rules.ts';
import { phasesNamed } from '../../src/analysis/phase-choices.ts';
import { patchMarkdown } from '../../src/analysis/patch/describe-patch.ts';
import { changeOf, pairForPatch, sortChanges } from '../../src/analysis/patch/patch-report.ts';
import { ALL_COUNT_KEYS, figuresOf, nodesBehind } from '../../src/analysis/summary/figures.ts';
import { dialectOf } from '../../src/dialect/registry.ts';
import { findNodes, summarize } from '../../src/index.ts';
import { openDump } from '../../src/node/open-dump.ts';
import { compilationOf, phaseOf, sample } from '../dumps.ts';
import { scratch, xmlOf } from '../node/scratch.ts';
import { javaDump } from '../read/bgv/graphs.ts';

const groupOf = (name: string) => /<group>.*<\/group>/s.exec(xmlOf(`jdk25/${name}`).toString())![0];
/** A group as it is when the compiler stops before one of its phases. */
const stoppedBefore = (group: string, title: string, rest = '') =>
  `${group.slice(0, group.indexOf(`<graph name='${title}'`))}${rest}</group>`;

async function open(content: string | Uint8Array) {
  const dump = await openDump(scratch({ dump: content })('dump'));
  onTestFinished(() => dump.close());
  return dump;
}

const runOf = (...groups: string[]) => open(`<graphDocument>${groups.join('\n')}</graphDocument>`);

describe('outcomes', () => {
  test.each([
    ['jdk25/killed.xml.gz', 'cut', 'after After Iter GVN 2'],
    ['derived/cut-mid-tag.xml', 'cut', 'inside Incremental Inline'],
    ['jdk17/bailout.xml', 'bailed out', 'while parsing: the dump does not say why'],
    ['jdk11/branches.xml.gz', 'done', null],
    ['derived/bare-graphs.xml', null, null],
  ])('%s is %s', async (name, outcome, reason) => {
    expect(await summarize(await open(readFileSync(sample(name))))).toMatchObject([{ outcome, reason }]);
  });

  test('an attempt with the compile id of the next was abandoned, and two whole runs in one file are not', async () => {
    const whole = groupOf('live-oops');
    expect(await summarize(await runOf(stoppedBefore(whole, 'After matching'), whole, whole))).toMatchObject([
      { outcome: 'started again', restartedAs: 2, reason: expect.stringMatching(/^after Before matching.*inferred/) },
      { outcome: 'done', restartedAs: null },
      { outcome: 'done' },
    ]);
  });

  test('the C++ stack of a failure tells its cause', async () => {
    const frames = ['Compile::record_failure(char const*)', 'Compile::check_node_count(unsigned int, char const*)'];
    const stack = frames.map((frame, at) => `<p name='frame ${at}:'>${frame}</p>`).join('');
    const failure = `<graph name='Failure'><properties>${stack}</properties><nodes></nodes></graph>`;
    const [row] = await summarize(await runOf(stoppedBefore(groupOf('live-oops'), 'After matching', failure)));
    expect(row).toMatchObject({ outcome: 'bailed out', reason: 'after Before matching: out of nodes' });
  });
});

test.each(['jdk25/saxpy.xml.gz', 'jdk25/spills.xml.gz', 'jdk25/osr.xml.gz', 'jdk11/branches.xml.gz'])(
  'each number of %s is that of the nodes that it opens',
  async (name) => {
    for (const phase of [await phaseOf(name, 2), await phaseOf(name)]) {
      const dialect = dialectOf(phase);
      const { counts, inLoops } = figuresOf(dialect, phase, null);
      const opened = (inside: boolean) => ({
        ...Object.fromEntries(
          ALL_COUNT_KEYS.map((key) => [key, nodesBehind(dialect, phase, { key, inLoops: inside }).length]),
        ),
        inlinedMethods: null,
      });
      expect([opened(false), opened(true)]).toEqual([counts, inLoops]);
      expect(findNodes(phase, 'is:range-check has:loop')).toHaveLength(inLoops.rangeChecks);
    }
  },
);

test('a Graal dump has a summary, without spills', async () => {
  const [row] = await summarize(await open(javaDump()));
  expect(row.counts).toMatchObject({ spills: null });
  expect(row.counts!.nodes).toBeGreaterThan(5);
});

test('a class that does not exist is a mistake in the query', async () => {
  const phase = await phaseOf('jdk25/escape.xml.gz');
  expect(() => findNodes(phase, 'is:alloc')).toThrow(/column 4: one of these must follow is: vector, load/);
});

test.each([
  ['BEFORE_MATCHING', 90],
  ['MATCHING', 91],
  ['final_code', 105],
  ['ITER_GVN1', 5],
  ['AFTER_ITER_GVN', 88],
  ['BEFORE_CLOOPS', 14],
  ['AUTO_VECTORIZATION5_AFTER_APPLY', 59],
  ['PRINT_IDEAL', 89],
])('%s is phase %i of saxpy', async (name, position) => {
  expect(phasesNamed(await compilationOf('jdk25/saxpy.xml.gz'), name)).toMatchObject([{ position }]);
});

describe('the patch report', () => {
  async function changesBetween(earlier: string[], later: string[]) {
    const pairs = await pairForPatch((await runOf(...earlier)).compilations, (await runOf(...later)).compilations);
    const changes = await Promise.all(pairs.map((pair) => changeOf(pair)));
    return sortChanges(changes.filter((change) => change !== null));
  }
  const messagesOf = ({ findings }) => findings.map(({ message }) => message);

  test('pairs methods in any order, skips abandoned attempts, and puts the largest change first', async () => {
    const [liveOops, fold, branches] = ['live-oops', 'fold', 'branches'].map(groupOf);
    const changes = await changesBetween(
      [fold, groupOf('escape'), liveOops, groupOf('saxpy')],
      [groupOf('saxpy-scalar'), stoppedBefore(liveOops, 'After matching'), liveOops, groupOf('escape-off'), branches],
    );
    expect(changes.map((change) => [change.compilation, change.other, messagesOf(change)[0]])).toEqual([
      [4, 1, 'main loop: stride 16 → 8, vectors gone'],
      [2, 4, 'allocations 0 → 2'],
      [1, null, 'compiled only in the earlier run'],
      [null, 5, 'compiled only in the later run'],
    ]);
  });

  test('names a method that is no longer inlined, but not the callees that went with it', async () => {
    const whole = groupOf('escape');
    const withoutDot = whole.replace(/<method [^>]*Point::dot.*?<\/method>/s, '');
    const withoutAny = whole.replace(/<inlined?>.*<\/inlined?>/s, '');
    expect((await changesBetween([whole], [withoutDot])).map(messagesOf)).toEqual([
      ['no longer inlines Demo$Point.dot', 'inlined methods 5 → 4'],
    ]);
    expect((await changesBetween([withoutAny], [whole])).map(messagesOf)).toEqual([
      ['now inlines Demo$Point.<init>, with 2 callees', 'now inlines Demo$Point.dot', 'inlined methods 0 → 5'],
    ]);
  });

  test('notices another instruction where all counts are equal', async () => {
    const whole = groupOf('fold');
    const [change] = await changesBetween([whole], [whole.replaceAll('leaI_rReg_rReg_immI2_immI_0', 'addI_rReg')]);
    expect(change.findings).toMatchObject([{ kind: 'graph' }]);
  });

  test('does not compare the counts of a compilation that bailed out', async () => {
    const whole = groupOf('live-oops');
    const failed = stoppedBefore(whole, 'After matching', `<graph name='Failure'><nodes></nodes></graph>`);
    const [change] = await changesBetween([whole], [failed]);
    expect(change.findings).toMatchObject([{ kind: 'outcome', before: 'done', after: 'bailed out' }]);
  });

  test("keeps a dump's text from being markup in Markdown", async () => {
    const [change] = await changesBetween([groupOf('escape')], [groupOf('escape-off')]);
    const findings = [{ ...change.findings[0], message: 'now inlines A.<img> [x](y) @someone range_check' }];
    const lines = patchMarkdown({ changes: [{ ...change, name: 'a`b', findings }], compared: 1, settings: [] });
    expect(lines).toContain('### `` a`b ``');
    expect(lines).toContain('- now inlines `A.<img>` `[x](y)` `@someone` range_check');
  });
});

describe('rules', () => {
  test.each([
    ['rules:\n  - where: a\n    mx: 0\n', 'line 3: "mx": a rule has only name, method'],
    ['rules:\n  - where: a\n  - max: 0\n', 'line 3: "where": it is missing'],
    ['rules:\n  - where: a\n    min: -1\n', 'line 3: "min": it must be a whole number'],
    ['rules:\n  - where: a or (b\n', 'line 2: Bad query at column 6'],
    ['rules:\n  - where: a: b\n', 'line 2: this is not valid YAML'],
    ['rules: []\n', 'line 1: "rules": the list is empty'],
    ['', 'line 1: the file must have a list under "rules:"'],
  ])('%j is refused', async (source, message) => {
    await expect(parseRules(source, 'r.yaml')).rejects.toThrow(`r.yaml, ${message}`);
  });

  test.each([
    ['escape', [1]],
    ['Demo::escape', [1]],
    ['Demo.escape(jint, jint)', [1]],
    ['Demo.*', [1, 2]],
    ['scape', []],
    ['Demo.live', []],
  ])('the method %s is in compilations %j', async (method, positions) => {
    const { compilations } = await runOf(groupOf('escape'), groupOf('live-oops'));
    const chosen = compilationsOf(makeRule({ method, where: 'x' }), compilations);
    expect(chosen.map(({ position }) => position)).toEqual(positions);
  });
});

test('an inlined method is in a loop although its machine nodes have no position of their own', async () => {
  const dump = await open(readFileSync(sample('recordings/hot.xml.gz')));
  const checksums = (await summarize(dump)).filter(({ name }) => name?.includes('Hot.checksum'));
  const inlined = checksums.map(({ counts, inLoops }) => `${counts!.inlinedMethods}/${inLoops!.inlinedMethods}`);
  expect(inlined).toEqual(['4/4', '4/4']);
});
