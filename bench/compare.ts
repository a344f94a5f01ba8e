import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compare } from '../src/compare/compare.ts';
import { countsOf, differs } from '../src/compare/difference.ts';
import { dialectOf } from '../src/dialect/registry.ts';
import type { Phase } from '../src/model/phase.ts';
import { count } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { scramble, truePairsFound, withoutOrigins, type FoundPairs } from './compare-scramble.ts';
import { againstXmllint, measure, type Corpus, type Row, type Suite } from './measure.ts';

/** These have serial ids, which tell the true pairs. In the big dumps a step is half of a compilation. */
const SCRAMBLED = [
  ...['jdk25/saxpy', 'jdk25/escape', 'jdk25/spills', 'jdk25/branches', 'jdk25/osr', 'jdk17/saxpy'],
  ...['big/index', 'big/report', 'big/everything', 'jdk25/loops'],
];

const RUNS = 3;

async function* phasesOf(
  path: string,
  prepare: (phase: Phase) => Phase,
): AsyncGenerator<{ phase: Phase; previous: Phase | undefined }> {
  const dump = await openDump(path);
  for (const compilation of dump.compilations) {
    let previous: Phase | undefined;
    for (const { position } of compilation.phases) {
      const phase = prepare(await compilation.readPhase(position));
      yield { phase, previous };
      previous = phase;
    }
  }
  await dump.close();
}

/** A dump as it is, and as a JVM prints it that has no `debug_orig`. */
const FORMS = [
  { form: 'with debug_orig', prepare: (phase: Phase) => phase, worstStep: undefined },
  { form: 'without debug_orig', prepare: withoutOrigins, worstStep: 95 },
];

async function* scrambledRows(
  corpus: Corpus,
  { form, prepare, worstStep }: (typeof FORMS)[number],
): AsyncGenerator<Row> {
  let phases = 0;
  let differing = 0;
  for (const name of SCRAMBLED) {
    const steps: FoundPairs[] = [];
    for await (const { phase, previous } of phasesOf(await corpus.dump(name), prepare)) {
      const scrambled = scramble(phase, ++phases);
      if (differs(countsOf(compare(dialectOf(phase), phase, scrambled.phase, { acrossRuns: true })))) differing++;
      if (previous) steps.push(truePairsFound(previous, phase, scrambled));
    }
    const sumOf = (key: keyof FoundPairs): number => steps.reduce((sum, step) => sum + step[key], 0);
    const title = `true pairs found in ${name} ${form}`;
    const note = `of ${count(sumOf('all'), 'pair')}`;
    yield { name: title, value: (100 * sumOf('found')) / sumOf('all'), unit: '%', atLeast: 97, note };
    const strictly = Math.min(...steps.map(({ found, all }) => (100 * found) / all));
    yield {
      name: `${title}: worst step`,
      value: Math.min(...steps.map(({ found, twins, all }) => (100 * (found + twins)) / all)),
      unit: '%',
      atLeast: worstStep,
      note: `${strictly.toFixed(1)}% if an exact twin of the true partner counts as wrong`,
    };
  }
  const name = `phases ${form} that differ from their scrambled selves`;
  yield { name, value: differing, unit: 'phases', atMost: 0, note: `of ${count(phases, 'phase')}` };
}

/** The same bound on both files is what makes the time near-linear, since xmllint's is linear. */
async function acrossFilesRows(corpus: Corpus, name: string): Promise<Row[]> {
  const path = await corpus.dump(name);
  const copy = join(corpus.scratch, 'other-run.xml');
  await copyFile(path, copy);
  const cost = await measure(['diff', path, copy, '--from', '1', '--to', '2', '--json'], RUNS);
  return againstXmllint(`diff across two files of ${name}`, path, cost, { ratio: 3 });
}

export const suite: Suite = async function* (corpus) {
  yield* await acrossFilesRows(corpus, 'big/report');
  yield* await acrossFilesRows(corpus, 'big/everything');
  for (const form of FORMS) yield* scrambledRows(corpus, form);
};
