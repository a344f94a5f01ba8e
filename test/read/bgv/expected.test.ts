import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { dialectOf } from '../../../src/dialect/registry.ts';
import type { Phase } from '../../../src/model/phase.ts';
import { openDump } from '../../../src/node/open-dump.ts';

/** For each file, its graphs that are nested in no other, as `[name, nodes, edges, blocks]`, counted by seafoam. */
type Expected = Record<string, [string, number, number, number][]>;

const folder = join(process.env.IDEALSCOPE_DUMPS ?? '', 'public/graal');
const isThere = existsSync(join(folder, 'expected.json'));
const expected = (isThere ? JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) : {}) as Expected;

/** seafoam names classes in full, and leaves `%d` standing. */
const likeOurs = (name: string) => name.replace(/\b(?:org|jdk|com)\.[\w.]+\./, '');
const withoutNumbers = (name: string) => name.replace(/round (%d|\d+)/, 'round');

async function open(name: string) {
  const dump = await openDump(join(folder, name));
  onTestFinished(() => dump.close());
  return dump;
}

/** The walk from a store to its readers is the reverse of the walk from a load to its sources. */
function expectMemoryToAgree(phase: Phase) {
  const { classes, memory } = dialectOf(phase);
  const [loads, stores] = (['load', 'store'] as const).map((kind) =>
    phase.rows.filter((row) => classes.classesOf(phase, row).includes(kind)),
  );
  const sources = new Map(loads.map((load) => [load, memory.sourcesOf(phase, load).ends]));
  for (const store of stores)
    expect(new Set(memory.readersOf(phase, store).ends)).toEqual(
      new Set(loads.filter((load) => sources.get(load)!.includes(store))),
    );
}

describe.runIf(isThere)('real dumps of Graal', () => {
  test.each(Object.keys(expected))('%s agrees with expected.json', async (file) => {
    const dump = await open(file);
    const rows = [];
    for (const compilation of dump.compilations.filter(({ nested }) => !nested)) {
      const groupName = (await compilation.readProperties()).get('groupName') ?? [];
      for (const { position, counts } of compilation.phases) {
        const { name, size, edges, blocks } = await compilation.readPhase(position);
        expect(counts).toEqual({ nodes: size, edges: edges.length, blocks: blocks.length });
        rows.push([
          withoutNumbers([...compilation.folders, compilation.name, groupName, name].flat().join('/')),
          size,
          edges.length,
          blocks.length,
        ]);
      }
    }
    expect(rows).toEqual(expected[file].map(([name, ...counts]) => [withoutNumbers(likeOurs(name)), ...counts]));
    expect(dump.warnings).toEqual([]);
  });

  test.each(Object.keys(expected))(
    '%s passes the checks, and its estimated blocks are those of Graal',
    async (file) => {
      for (const compilation of (await open(file)).compilations) {
        for (const { position, name } of compilation.phases) {
          const phase = await compilation.readPhase(position);
          const dialect = dialectOf(phase);
          expect(dialect.check(phase), name).toEqual([]);
          const { blocks } = dialect.controlFlow.blocksOf(phase, { estimate: true });
          expect(blocks.flatMap(({ nodes }) => nodes).sort(), name).toEqual(phase.ids.toSorted());
          const fixedNodesOf = (all: typeof blocks) =>
            all
              .map(({ nodes }) =>
                nodes.filter((id) => dialect.controlFlow.isControl(phase, phase.rowOf(id)!)).join(' '),
              )
              .filter((ids) => ids !== '')
              .sort();
          if (/^After (high|mid|low) tier$/.test(name)) expectMemoryToAgree(phase);
          // The blocks in the middle of a tier may be those of an earlier phase.
          if (phase.blocks.length > 0 && /^After (parsing|low tier)$/.test(name))
            expect(fixedNodesOf(blocks), name).toEqual(fixedNodesOf(phase.blocks));
        }
      }
    },
  );
});
