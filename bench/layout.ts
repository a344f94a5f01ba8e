import { join } from 'node:path';
import { comparePositions } from '../src/compare/follow.ts';
import { FILTERS } from '../src/diagram/catalogue.ts';
import { dialectOf, annotate } from '../src/dialect/registry.ts';
import type { Layout } from '../src/layout/graph.ts';
import { layOut } from '../src/layout/lay-out.ts';
import type { Compilation } from '../src/model/dump.ts';
import { grouped } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { DEFAULT_TEMPLATE } from '../src/query/template.ts';
import { toDrawing } from '../src/render/formats/drawing.ts';
import { drawPicture, renamed, type Picture } from '../src/render/picture.ts';
import { plainSubject } from '../src/render/subject.ts';
import { meanMove, readability, type Readability } from './layout-score.ts';
import { againstXmllint, measure, xmllintSeconds, type Corpus, type Row, type Suite } from './measure.ts';

/** The scores of the sea-of-nodes layout of JDK 25's IGV, with the same boxes and every edge drawn. */
const IGV_DRAWINGS = [
  { dump: 'jdk25/live-oops', position: 2, crossings: 478, area: 18 },
  { dump: 'jdk25/branches', crossings: 152, area: 35 },
  { dump: 'jdk25/spills', crossings: 2115, area: 167 },
  { dump: 'jdk25/saxpy', crossings: 1479, area: 239 },
  { dump: 'jdk25/saxpy', position: 65, crossings: 3807, area: 182 },
  { dump: 'big/index', position: 1, crossings: 49_644, area: 541 },
];

/** IGV's steps from a phase of jdk25/saxpy to the next. */
const IGV_STEPS = [
  { from: 3, move: 441, crossings: 1529 },
  { from: 16, move: 262, crossings: 1672 },
  { from: 28, move: 962, crossings: 3723 },
  { from: 36, move: 1155, crossings: 3114 },
  { from: 58, move: 1144, crossings: 2894 },
  { from: 70, move: 414, crossings: 3196 },
];

const TIMED_PHASE = 65;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const geometricMean = (values: readonly number[]): number => Math.exp(sum(values.map(Math.log)) / values.length);
const listed = (values: readonly number[]): string => values.map((value) => value.toFixed(2)).join(', ');
const scoreOf = ({ scene }: Picture): Readability => readability(toDrawing(scene));

async function drawRaw(compilation: Compilation, position: number, previous?: Layout): Promise<Picture> {
  const subject = plainSubject(annotate(await compilation.readPhase(position)));
  return drawPicture(subject, { view: 'sea', raw: true, template: DEFAULT_TEMPLATE, filters: [], previous }, layOut);
}

/** Draws the next phase from a picture of this one, as `--after` does. */
async function stepFrom(compilation: Compilation, position: number, { layout }: Picture): Promise<Picture> {
  const { forward } = await comparePositions(dialectOf(compilation), compilation, position, position + 1);
  return drawRaw(compilation, position + 1, renamed(layout, forward, 'sea'));
}

async function* readabilityRows(corpus: Corpus): AsyncIterable<Row> {
  const scores: Readability[] = [];
  for (const { dump: name, position } of IGV_DRAWINGS) {
    const dump = await openDump(await corpus.dump(name));
    const [compilation] = dump.compilations;
    scores.push(scoreOf(await drawRaw(compilation, position ?? compilation.phases.length)));
    await dump.close();
  }
  const unit = '× IGV';
  const crossings = scores.map((score, row) => score.crossings / IGV_DRAWINGS[row].crossings);
  const areas = scores.map((score, row) => score.areaPerNodeArea / IGV_DRAWINGS[row].area);
  yield { name: 'crossings, geometric mean', value: geometricMean(crossings), unit, atMost: 0.45 };
  yield {
    name: 'crossings, worst drawing',
    value: Math.max(...crossings),
    unit,
    atMost: 0.85,
    note: listed(crossings),
  };
  yield {
    name: 'area per node area, geometric mean',
    value: geometricMean(areas),
    unit,
    atMost: 0.5,
    note: listed(areas),
  };
  const total = (fault: keyof Readability): number => sum(scores.map((score) => score[fault]));
  yield { name: 'overlapping boxes', value: total('overlappingNodes'), unit: '', atMost: 0 };
  yield { name: 'edges through boxes', value: total('edgesThroughNodes'), unit: '', atMost: 0 };
  yield { name: 'undrawn edges', value: total('undrawnEdges'), unit: '', atMost: 0 };
  yield { name: 'sources whose edges lie on each other', value: total('overlappingEdges'), unit: 'pairs', atMost: 6 };
}

async function* stepRows(saxpy: Compilation): AsyncIterable<Row> {
  const moves: number[] = [];
  const crossings: number[] = [];
  for (const { from } of IGV_STEPS) {
    const before = await drawRaw(saxpy, from);
    const after = await stepFrom(saxpy, from, before);
    moves.push(Math.round(meanMove(toDrawing(before.scene), toDrawing(after.scene))));
    crossings.push(scoreOf(after).crossings);
  }
  const unit = '× IGV';
  const moved = sum(moves) / sum(IGV_STEPS.map(({ move }) => move));
  yield { name: 'mean move over six steps', value: moved, unit, atMost: 0.2, note: `${moves.join(', ')} px` };
  const crossed = sum(crossings) / sum(IGV_STEPS.map((step) => step.crossings));
  yield { name: 'crossings after those steps', value: crossed, unit, atMost: 0.75 };
}

async function walkRow(saxpy: Compilation): Promise<Row> {
  const ratios = [1];
  let picture = await drawRaw(saxpy, 1);
  for (let position = 2; position <= saxpy.phases.length; position++) {
    picture = await stepFrom(saxpy, position - 1, picture);
    ratios.push(scoreOf(picture).crossings / scoreOf(await drawRaw(saxpy, position)).crossings);
  }
  const worst = Math.max(...ratios);
  const note = `at phase ${ratios.indexOf(worst) + 1}; mean ${geometricMean(ratios).toFixed(2)}`;
  return {
    name: `crossings on a walk of ${ratios.length} phases, worst`,
    value: worst,
    unit: '× fresh',
    atMost: 1.5,
    note,
  };
}

/** One run of `render`, in a process of its own. */
async function render(corpus: Corpus, args: readonly string[]): Promise<{ layoutMs: number; peakMegabytes: number }> {
  const { stdout, peakMegabytes } = await measure([
    'render',
    ...args,
    '--json',
    '-o',
    join(corpus.scratch, 'drawing.json'),
  ]);
  return { layoutMs: (JSON.parse(stdout) as { layoutMs: number }).layoutMs, peakMegabytes };
}

async function* largeRows(corpus: Corpus): AsyncIterable<Row> {
  const path = await corpus.dump('big/everything');
  const peerMs = 1000 * (await xmllintSeconds(path));
  for (const [kind, flags, atMost] of [
    ['raw', ['--raw'], 2],
    ['readable', [], 1],
  ] as const) {
    const runs = [];
    for (let run = 0; run < 3; run++) runs.push(await render(corpus, [path, ...flags]));
    const best = Math.min(...runs.map(({ layoutMs }) => layoutMs));
    const name = `${kind} layout of big/everything`;
    const note = `${best.toFixed(0)} ms; xmllint ${peerMs.toFixed(0)} ms`;
    yield { name, value: best / peerMs, unit: '× xmllint', atMost, note };
    const peak = Math.max(...runs.map(({ peakMegabytes }) => peakMegabytes));
    yield { name: `${name}: peak memory`, value: peak, unit: 'MB', atMost: 400, note: 'of the whole command' };
  }
}

async function commandRows(corpus: Corpus): Promise<Row[]> {
  const path = await corpus.dump('big/everything');
  const cost = await measure(['render', path, '--raw', '-o', join(corpus.scratch, 'drawing.svg')], 3);
  return againstXmllint('render --raw of big/everything as SVG', path, cost, { ratio: 7, megabytes: 400 });
}

/** big/everything is a larger graph of the same kind of code as big/report, so it should score alike. */
async function readableCrossingsRow(corpus: Corpus): Promise<Row> {
  const perEdge: number[] = [];
  const notes: string[] = [];
  for (const name of ['big/everything', 'big/report']) {
    const dump = await openDump(await corpus.dump(name));
    const [compilation] = dump.compilations;
    const subject = plainSubject(annotate(await compilation.readPhase(compilation.phases.length)));
    const filters = FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);
    const picture = await drawPicture(
      subject,
      { view: 'sea', raw: false, template: DEFAULT_TEMPLATE, filters },
      layOut,
    );
    const { crossings } = scoreOf(picture);
    const edges = picture.diagram.connections.length;
    perEdge.push(crossings / edges);
    notes.push(`${grouped(crossings)} for ${grouped(edges)} edges`);
    await dump.close();
  }
  const name = 'crossings for each edge of big/everything, readable';
  return { name, value: perEdge[0] / perEdge[1], unit: '× big/report', atMost: 1.25, note: notes.join('; ') };
}

async function elkRow(corpus: Corpus, path: string, saxpy: Compilation): Promise<Row> {
  let best = Infinity;
  for (let run = 0; run < 10; run++) best = Math.min(best, (await drawRaw(saxpy, TIMED_PHASE)).layoutMs);
  const elk = await render(corpus, [path, '-p', String(TIMED_PHASE), '--raw', '--engine', 'elk']);
  const note = `best of ten ${best.toFixed(1)} ms; elkjs, cold, ${grouped(Math.round(elk.layoutMs))} ms`;
  return {
    name: `speed on saxpy's phase ${TIMED_PHASE}`,
    value: elk.layoutMs / best,
    unit: '× elkjs',
    atLeast: 500,
    note,
  };
}

export const suite: Suite = async function* (corpus) {
  const path = await corpus.dump('jdk25/saxpy');
  const dump = await openDump(path);
  const [saxpy] = dump.compilations;
  yield await elkRow(corpus, path, saxpy);
  yield* readabilityRows(corpus);
  yield* stepRows(saxpy);
  yield await walkRow(saxpy);
  await dump.close();
  yield await readableCrossingsRow(corpus);
  yield* largeRows(corpus);
  yield* await commandRows(corpus);
};
