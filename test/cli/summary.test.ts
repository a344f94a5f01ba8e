import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch, xmlOf } from '../node/scratch.ts';
import { jsonOf, runBuilt } from './built.ts';

const jdk25 = (name: string) => sample(`jdk25/${name}.xml.gz`);
const javac = join(process.env.IDEALSCOPE_DUMPS ?? '', 'big/javac.xml.xz');

describe('summary', () => {
  test('counts the allocations that are left, although no Allocate is', () => {
    const { compilations } = jsonOf('summary', jdk25('escape'), jdk25('escape-off'), '--sort', 'allocations');
    expect(compilations).toMatchObject([
      { position: 2, outcome: 'done', counts: { allocations: 2, inlinedMethods: 5 }, inLoops: { allocations: 0 } },
      { position: 1, outcome: 'done', counts: { allocations: 0, inlinedMethods: 5 } },
    ]);
    expect(runBuilt('find', jdk25('escape-off'), 'name=Allocate', '-p', 'FINAL_CODE').status).toBe(1);
    const { matches } = jsonOf('find', jdk25('escape-off'), 'is:allocation', '-p', 'FINAL_CODE');
    expect(matches).toMatchObject([{ phase: 67, nodes: { length: 2 } }]);
  });

  test('prints a table with the counts inside loops and the traps by reason', () => {
    const { stdout } = runBuilt('summary', jdk25('saxpy'), '-p', 'AFTER_PARSING', '--traps');
    expect(stdout).toMatch(/^1 +\d+\/\d+ +1 +· +· +· +· +· +3\/3 +2\/1 .* done +Demo\.saxpy\(/m);
    expect(stdout).toMatch(/traps: range_check 3\/3, null_check 2\/1/);
  });

  test('adds the samples and compile times of a recording', () => {
    const files = [sample('recordings/hot.xml.gz'), '--profile', sample('recordings/hot.jfr.gz')];
    const [hottest] = jsonOf('summary', ...files, '--sort', 'samples').compilations;
    expect(hottest).toMatchObject({ name: expect.stringContaining('Hot.checksum'), samples: 885 });
    expect(hottest.compileTime).toBeCloseTo(45.3, 1);
  });

  test("keeps a dump's text from being a formula in CSV", () => {
    const xml = xmlOf('jdk25/live-oops')
      .toString()
      .replace(/static jint Demo\.liveOops.*(?=<\/p>)/, '=1+1;@A1,"x"');
    const [heading, row] = runBuilt('summary', scratch({ 'a.xml': xml })('a.xml'), '--csv').stdout.split('\n');
    expect(heading).toMatch(/^position,name,.*,allocations,.*,traps\.null_check,.*,inLoops\.allocations,/);
    expect(row).toMatch(/^1,"'=1\+1;@A1,""x""",\d+,false,done,/);
  });

  test('refuses a phase that no compilation has, and an unknown key', () => {
    expect(runBuilt('summary', jdk25('escape'), '-p', 'nothing')).toMatchObject({ status: 2, stdout: '' });
    expect(runBuilt('summary', jdk25('escape'), '--sort', 'size').stderr).toContain('The keys are position');
  });

  test.skipIf(!existsSync(javac))('of big/javac', { timeout: 600_000 }, async () => {
    const { findNodes, openDump, summarize } = await import('../../src/index.ts');
    const dump = await openDump(javac);
    const rows = await summarize(dump);
    const stillAllocate = [];
    for (const compilation of dump.compilations) {
      const hadAllocate = findNodes(await compilation.readPhase(1), 'name~^Allocate').length > 0;
      if (hadAllocate) stillAllocate.push(rows[compilation.position - 1].counts!.allocations > 0);
    }
    await dump.close();
    expect([rows.length, stillAllocate.length, stillAllocate.filter(Boolean).length]).toEqual([1371, 227, 223]);
    expect(rows.filter(({ inLoops }) => inLoops!.locks > 0)).toMatchObject([
      { position: 1209, name: expect.stringContaining('WeakHashMap.get') },
    ]);
    expect(rows.filter(({ outcome }) => outcome !== 'done')).toMatchObject([
      { position: 1041, compileId: 1196, outcome: 'started again', restartedAs: 1042 },
    ]);
  });
});

describe('the patch report', () => {
  const against = (one: string, other: string, ...more: string[]) =>
    runBuilt('summary', jdk25(one), '--against', jdk25(other), ...more);

  test('says that escape analysis removed two allocations', () => {
    const { status, stdout } = against('escape', 'escape-off', '--json', '--exit-code');
    const { changes, settings } = JSON.parse(stdout);
    expect([status, settings]).toEqual([1, [{ name: 'arguments', before: '', after: '-XX:-DoEscapeAnalysis' }]]);
    expect(changes).toMatchObject([{ compilation: 1, other: 1, firstDivergence: { from: 16, to: 16 } }]);
    expect(changes[0].findings[0]).toMatchObject({
      ...{ kind: 'allocations', before: 0, after: 2, message: 'allocations 0 → 2' },
      nodes: { before: [], after: { length: 2 } },
    });
  });

  test('says what SuperWord did to the main loop, as the manual shows it', () => {
    const { status, stdout } = against('saxpy', 'saxpy-scalar');
    expect([status, stdout]).toEqual([0, expect.stringContaining('\n  main loop: stride 16 → 8, vectors gone\n')]);
    expect(readFileSync(new URL('../../docs/summary.md', import.meta.url), 'utf8')).toContain(stdout);
  });

  test('is empty for equal runs', () => {
    const { status, stdout } = against('saxpy', 'saxpy-again', '--json', '--exit-code');
    expect([status, JSON.parse(stdout)]).toEqual([0, { changes: [], compared: 1, settings: [], warnings: [] }]);
  });

  test('prints Markdown', () => {
    expect(against('escape', 'escape-off', '--markdown').stdout).toContain(
      '### `Demo.escape(jint, jint)`\n\n- allocations 0 → 2\n',
    );
  });
});

test('runs of other methods are not said to be unchanged', () => {
  const { stdout } = runBuilt('summary', jdk25('escape'), '--against', jdk25('fold'));
  expect(stdout.trimEnd().split('\n').at(-1)).toBe('The runs have no compilation in common.');
});
