import { buildDiagram } from '../src/diagram/build-diagram.ts';
import { FILTERS } from '../src/diagram/catalogue.ts';
import { annotate } from '../src/dialect/registry.ts';
import type { ViewMode } from '../src/model/view-mode.ts';
import { openDump } from '../src/node/open-dump.ts';
import { DEFAULT_TEMPLATE } from '../src/query/template.ts';
import { againstXmllint, measure, xmllintSeconds, type Row, type Suite } from './measure.ts';

/** A rare node, text that makes every value and label be read, and a pattern over neighbours with many hits. */
const QUERIES = ['name=Allocate', 'hashCode', 'dump_spec~(?i)string.*exact or input(name~^Load)'];

const RUNS = 3;

/** Each run opens the dump afresh, so that nothing is remembered of the phase. */
async function diagramRow(path: string, view: ViewMode): Promise<Row> {
  const filters = FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const dump = await openDump(path);
    const [compilation] = dump.compilations;
    const phase = await compilation.readPhase(compilation.phases.length);
    const began = performance.now();
    await buildDiagram(annotate(phase), { view, template: DEFAULT_TEMPLATE, filters });
    times.push(performance.now() - began);
    await dump.close();
  }
  const name = `readable diagram of big/everything, ${view} view`;
  const note = `first run ${times[0].toFixed(0)} ms`;
  return { name, value: Math.min(...times), unit: 'ms', note };
}

export const suite: Suite = async function* (corpus) {
  const everything = await corpus.dump('big/everything');
  for (const view of ['sea', 'blocks', 'cfg'] as const) yield await diagramRow(everything, view);
  const javac = await corpus.dump('big/javac');
  await xmllintSeconds(javac);
  for (const query of QUERIES) {
    const cost = await measure(['find', javac, query, '--json']);
    yield* await againstXmllint(`find ${query}`, javac, cost, { ratio: 0.5, megabytes: 300 });
  }
};
