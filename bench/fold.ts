import { phaseSourceOf } from '../src/analysis/loaded-phase.ts';
import { drawGraph, type GraphPicture, type GraphPictureOptions } from '../src/analysis/picture.ts';
import { showGraph, type ShownGraph } from '../src/analysis/shown-graph.ts';
import { FILTERS } from '../src/diagram/catalogue.ts';
import { layOut } from '../src/layout/lay-out.ts';
import { OVERVIEW_KINDS, type FoldKind, type GroupToggle } from '../src/model/folding.ts';
import { grouped } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { DEFAULT_TEMPLATE } from '../src/query/template.ts';
import { toDrawing } from '../src/render/formats/drawing.ts';
import { readability } from './layout-score.ts';
import type { Corpus, Row, Suite } from './measure.ts';

const READABLE: GraphPictureOptions = {
  view: 'sea',
  raw: false,
  template: DEFAULT_TEMPLATE,
  filters: FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id),
};
const RAW: GraphPictureOptions = { ...READABLE, raw: true, filters: [] };

/** The drawings whose raw crossings the layout suite compares with IGV's. */
const SCORED = [
  { dump: 'jdk25/live-oops', position: 2 },
  { dump: 'jdk25/branches' },
  { dump: 'jdk25/spills' },
  { dump: 'jdk25/saxpy' },
  { dump: 'jdk25/saxpy', position: 65 },
  { dump: 'big/index', position: 1 },
];

function folded(kinds: readonly FoldKind[], toggles: readonly GroupToggle[] = []): GraphPictureOptions {
  return { ...READABLE, folding: { kinds, toggles, groupsHiddenNodes: true } };
}

/** Does some work on a phase of a dump, by default the last. */
async function withPhase<Result>(
  corpus: Corpus,
  name: string,
  position: number | undefined,
  work: (shown: ShownGraph) => Promise<Result>,
): Promise<Result> {
  const dump = await openDump(await corpus.dump(name));
  const [compilation] = dump.compilations;
  const phase = position ?? compilation.phases.length;
  const result = await work(
    await showGraph(phaseSourceOf([compilation]), { compilation: '1', phase, comparison: null }),
  );
  await dump.close();
  return result;
}

async function boxRows(name: string, shown: ShownGraph): Promise<Row[]> {
  const drawing = toDrawing((await drawGraph(shown, folded(['loops', 'cold']), layOut)).scene);
  const { size, ids } = shown.graph;
  const drawn = new Set([...drawing.nodes.filter(({ members }) => !members), ...drawing.slots].map(({ id }) => id));
  const times = new Map<string, number>();
  for (const id of [...drawn, ...drawing.nodes.flatMap(({ members }) => members ?? [])])
    times.set(id, (times.get(id) ?? 0) + 1);
  const { overlappingNodes, edgesThroughNodes } = readability(drawing);
  const note = `${grouped(drawing.nodes.length)} of ${grouped(size)}`;
  return [
    {
      name: `${name} by loops and cold paths: boxes`,
      value: drawing.nodes.length / size,
      unit: '× raw',
      atMost: 0.15,
      note,
    },
    {
      name: `${name}: overlaps, edges through boxes`,
      value: overlappingNodes + edgesThroughNodes,
      unit: '',
      atMost: 0,
    },
    {
      name: `${name}: nodes not shown exactly once`,
      value: ids.filter((id) => times.get(id) !== 1).length,
      unit: '',
      atMost: 0,
    },
  ];
}

/** The least CPU time of three drawings, in milliseconds. */
async function timed(draw: () => Promise<GraphPicture>): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < 3; run++) {
    const before = process.cpuUsage();
    await draw();
    const { user, system } = process.cpuUsage(before);
    best = Math.min(best, (user + system) / 1000);
  }
  return best;
}

/** Opens the largest closed group as the explorer does, against drawing the same picture with nothing to start from. */
async function openingRow(title: string, kinds: readonly FoldKind[], shown: ShownGraph): Promise<Row> {
  const closed = await drawGraph(shown, folded(kinds), layOut);
  const groups = closed.diagram.figures.flatMap(({ group }) => (group && group.kind !== 'hidden' ? group : []));
  const [largest] = groups.sort((a, b) => b.members.length - a.members.length);
  const options = folded(kinds, [{ key: largest.key, open: true }]);
  const fresh = await timed(() => drawGraph(shown, options, layOut));
  const opening = await timed(() => drawGraph(shown, { ...options, after: closed, unfolded: closed.unfolded }, layOut));
  const whole = await timed(() => drawGraph(shown, READABLE, layOut));
  const note = `${opening.toFixed(0)} ms; the same picture afresh ${fresh.toFixed(0)} ms; unfolded ${whole.toFixed(0)} ms`;
  return {
    name: `opening the largest group of big/report, ${title}`,
    value: opening / fresh,
    unit: '× fresh',
    atMost: 0.3,
    note,
  };
}

async function crossingsRow(name: string, shown: ShownGraph): Promise<Row> {
  const crossingsOf = async (options: GraphPictureOptions): Promise<number> =>
    readability(toDrawing((await drawGraph(shown, options, layOut)).scene)).crossings;
  const note = `raw ${grouped(await crossingsOf(RAW))}`;
  return {
    name: `crossings of ${name}, phase ${shown.now.ref.phase}, readable`,
    value: await crossingsOf(READABLE),
    unit: '',
    note,
  };
}

export const suite: Suite = async function* (corpus) {
  for (const name of ['big/index', 'big/report'])
    yield* await withPhase(corpus, name, undefined, (shown) => boxRows(name, shown));
  yield* await withPhase(corpus, 'big/report', undefined, async (shown) => [
    await openingRow('first view', OVERVIEW_KINDS, shown),
    await openingRow('by loops', ['loops', 'cold'], shown),
  ]);
  for (const { dump, position } of SCORED)
    yield await withPhase(corpus, dump, position, (shown) => crossingsRow(dump, shown));
};
