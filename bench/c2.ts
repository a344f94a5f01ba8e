import { safepointsOf } from '../src/dialect/c2/oopmaps.ts';
import { blocksOf } from '../src/dialect/c2/schedule.ts';
import type { Phase } from '../src/model/phase.ts';
import { count } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { groupedAlike, usesNotDominated } from './c2-estimate.ts';
import { againstXmllint, measure, type Corpus, type Row, type Suite } from './measure.ts';

/** These have a phase for global code motion. */
const SCHEDULED = [
  ...['saxpy', 'saxpy-scalar', 'spills', 'branches', 'escape', 'escape-off', 'live-oops', 'osr'].map(
    (name) => `jdk25/${name}`,
  ),
  ...['jdk17/saxpy', 'jdk17/branches', 'jdk11/saxpy', 'jdk11/branches'],
];

async function phasesNamed(corpus: Corpus, name: string, title: string): Promise<Phase[]> {
  const dump = await openDump(await corpus.dump(name));
  const phases = await Promise.all(
    dump.compilations.flatMap((compilation) =>
      compilation.phases
        .filter((one) => one.name.toLowerCase() === title)
        .map(({ position }) => compilation.readPhase(position)),
    ),
  );
  await dump.close();
  return phases;
}

async function* estimateRows(corpus: Corpus): AsyncGenerator<Row> {
  const phases: Phase[] = [];
  for (const name of SCHEDULED) phases.push(...(await phasesNamed(corpus, name, 'global code motion')));
  const least = Math.min(...phases.map(groupedAlike).map(({ alike, all }) => (100 * alike) / all));
  const note = `the worst of ${count(phases.length, 'compilation')}`;
  yield { name: 'estimated blocks: control and phis grouped as by C2', value: least, unit: '%', atLeast: 99, note };
  const faults = phases.flatMap(usesNotDominated).length;
  yield { name: 'estimated blocks: uses not dominated', value: faults, unit: 'edges', atMost: 0 };

  for (const name of ['big/index', 'big/everything']) {
    const [phase] = await phasesNamed(corpus, name, 'before matching');
    const began = performance.now();
    blocksOf(phase);
    const value = performance.now() - began;
    yield { name: `estimating the blocks of ${name}`, value, unit: 'ms', note: count(phase.size, 'node') };
  }
}

async function slotsRow(corpus: Corpus): Promise<Row> {
  const [phase] = await phasesNamed(corpus, 'big/everything', 'final code');
  const slots = safepointsOf(phase).flatMap((safepoint) => safepoint.slots);
  const value = slots.filter(({ node }) => node === null).length;
  const note = `of ${count(slots.length, 'slot')}`;
  return { name: 'OOP map slots of big/everything with no definition', value, unit: 'slots', atMost: 0, note };
}

export const suite: Suite = async function* (corpus) {
  yield* estimateRows(corpus);
  yield await slotsRow(corpus);
  const javac = await corpus.dump('big/javac');
  const cost = await measure(['check', javac, '--json']);
  yield* await againstXmllint('check big/javac', javac, cost, { ratio: 0.7, megabytes: 400 });
  const { problems } = JSON.parse(cost.stdout) as { problems: unknown[] };
  yield { name: 'problems that check finds in big/javac', value: problems.length, unit: 'problems', atMost: 0 };
};
