import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compare } from '../src/compare/compare.ts';
import { countsOf, differs } from '../src/compare/difference.ts';
import { dialectOf } from '../src/dialect/registry.ts';
import type { Phase } from '../src/model/phase.ts';
import { count } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { scramble, truePairsFound } from './compare-scramble.ts';
import { againstXmllint, measure, type Corpus, type Row, type Suite } from './measure.ts';

/** These have serial ids, which tell the true pairs. In the big ones a step is half of a compilation. */
const SCRAMBLED = [
  ...['jdk25/saxpy', 'jdk25/escape', 'jdk25/spills', 'jdk25/branches', 'jdk25/osr', 'jdk17/saxpy'],
  ...['big/index', 'big/report', 'big/everything'],
];

const RUNS = 3;

async function* phasesOf(path: string): AsyncGenerator<{ phase: Phase; previous: Phase | undefined }> {
  const dump = await openDump(path);
  for (const compilation of dump.compilations) {
    let previous: Phase | undefined;
    for (const { position } of compilation.phases) {
      const phase = await compilation.readPhase(position);
      yield { phase, previous };
      previous = phase;
    }
  }
  await dump.close();
}

async function* scrambledRows(corpus: Corpus): AsyncGenerator<Row> {
  let phases = 0;
  let differing = 0;
  for (const name of SCRAMBLED) {
    let found = 0;
    let all = 0;
    let worst = 1;
    for await (const { phase, previous } of phasesOf(await corpus.dump(name))) {
      const scrambled = scramble(phase, ++phases);
      if (differs(countsOf(compare(dialectOf(phase), phase, scrambled.phase, { acrossRuns: true })))) differing++;
      if (!previous) continue;
      const step = truePairsFound(previous, phase, scrambled);
      [found, all, worst] = [found + step.found, all + step.all, Math.min(worst, step.found / step.all)];
    }
    const note = `of ${count(all, 'pair')}; worst step ${(100 * worst).toFixed(1)}%`;
    yield { name: `true pairs found in ${name}`, value: (100 * found) / all, unit: '%', atLeast: 97, note };
  }
  const note = `of ${count(phases, 'phase')}`;
  yield { name: 'phases that differ from their scrambled selves', value: differing, unit: 'phases', atMost: 0, note };
}

/** The same bound on both files is what makes the time near-linear, since xmllint's is linear. */
async function acrossFilesRows(corpus: Corpus, name: string): Promise<Row[]> {
  const path = await corpus.dump(name);
  const copy = join(corpus.scratch, 'other-run.xml');
  await copyFile(path, copy);
  const cost = await measure(['diff', path, copy, '--from', '1', '--to', '2', '--json'], RUNS);
  return againstXmllint(`diff across two files of ${name}`, path, cost, { ratio: 4 });
}

export const suite: Suite = async function* (corpus) {
  yield* await acrossFilesRows(corpus, 'big/report');
  yield* await acrossFilesRows(corpus, 'big/everything');
  yield* scrambledRows(corpus);
};
