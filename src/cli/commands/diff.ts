import { Command, Option } from 'commander';
import { phasesNamed } from '../../analysis/phase-choices.ts';
import { alignedPhase, comparePhases, previousPosition } from '../../analysis/compare-with.ts';
import { phasesForPaste } from '../../analysis/pasted-phase.ts';
import { areOfOtherMethods, pairCompilations } from '../../analysis/same-method.ts';
import { countsOf, differs, hasIncompleteSide, type Difference } from '../../compare/difference.ts';
import { compareRuns, firstDivergence, type AlignedPhase } from '../../compare/runs.ts';
import { compareSettings } from '../../compare/settings.ts';
import { summarize, type PhaseSummary } from '../../compare/summary.ts';
import { dialectOf } from '../../dialect/registry.ts';
import { titleOf, type Compilation, type Dump } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { choosePhasesAcross, chooseRuns, type Runs } from '../choose-runs.ts';
import { chooseCompilation } from '../choose.ts';
import { checkPhaseChoice, choosePhase } from '../choose-phase.ts';
import { countCells, describeDifference } from '../describe/difference.ts';
import { describePairs, describeRuns, phaseText, type PairOutcome } from '../describe/runs.ts';
import { compilationOption, examples, jsonOption } from '../options.ts';
import { table } from '../output.ts';
import { run, type Result, type Session } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly other?: string;
  readonly from?: string;
  readonly to?: string;
  readonly all?: boolean;
  readonly bookkeeping?: boolean;
  readonly exitCode?: boolean;
  readonly json?: boolean;
}

type Finding = Result & { readonly differs: boolean };

function phasesFinding(difference: Difference, runs: Runs, from: number, to: number, options: Options): Finding {
  const { added, removed, rewired, changed, replaced, matched } = difference;
  const isPartial = hasIncompleteSide(difference);
  return {
    json: { from, to, added, removed, rewired, changed, replaced, matched, ...(isPartial && { isPartial }) },
    lines: () => [
      `${phaseText(runs[0], from)} → ${phaseText(runs[1], to)}`,
      '',
      ...describeDifference(difference, options.bookkeeping ?? false),
    ],
    differs: isPartial || differs(countsOf(difference)),
  };
}

async function diffPhases(compilation: Compilation, options: Options): Promise<Finding> {
  const to = choosePhase(compilation, options.to);
  const from = options.from === undefined ? previousPosition(to) : choosePhase(compilation, options.from);
  const difference = await comparePhases({ compilation, position: from }, { compilation, position: to }, options);
  return phasesFinding(difference, [compilation, compilation], from, to, options);
}

async function diffEachPhase(session: Session, compilation: Compilation, options: Options): Promise<Finding> {
  const phases: PhaseSummary[] = [];
  for await (const phase of summarize(dialectOf(compilation), compilation, options)) {
    session.progress.show('Comparing', phases.push(phase) / compilation.phases.length);
  }
  const heading = ['#', 'nodes', 'added', 'removed', 'rewired', 'changed', 'phase'];
  const rowOf = (one: PhaseSummary): (string | number)[] => {
    const { incomplete } = compilation.phases[one.position - 1];
    const name = one.name + (incomplete ? ' (incomplete)' : '');
    return [one.position, incomplete ? '?' : one.nodes, ...countCells(one, one.isPartial), name];
  };
  return {
    json: { phases },
    lines: () => table([heading, ...phases.map(rowOf)]),
    differs: phases.slice(1).some((one) => one.isPartial ?? differs(one)),
  };
}

async function diffPhasesAcross(runs: Runs, options: Options): Promise<Finding> {
  const [from, to] = choosePhasesAcross(runs, options);
  const difference = await comparePhases(
    { compilation: runs[0], position: from },
    { compilation: runs[1], position: to },
    options,
  );
  return phasesFinding(difference, runs, from, to, options);
}

async function diffRuns(session: Session, runs: Runs, options: Options): Promise<Finding> {
  const phases: AlignedPhase[] = [];
  for await (const phase of compareRuns(dialectOf(runs[0]), ...runs, options)) {
    phases.push(phase);
    if (phase.from !== null) session.progress.show('Comparing', phase.from / runs[0].phases.length);
  }
  const divergence = await firstDivergence(...runs, phases);
  const outcome = { firstDivergence: divergence, settings: await compareSettings(...runs) };
  return {
    json: { phases: phases.map(({ counts, ...phase }) => ({ ...phase, ...counts })), ...outcome },
    lines: () => describeRuns(...runs, { phases, ...outcome }),
    differs: divergence !== null,
  };
}

type PairResult = Omit<PairOutcome, 'from' | 'to'>;

async function compareAllPhases(runs: Runs, options: Options): Promise<PairResult> {
  return { firstDivergence: await firstDivergence(...runs, compareRuns(dialectOf(runs[0]), ...runs, options)) };
}

/** The runs diverge at the chosen phases if those differ, or if only one run has its phase. */
async function compareChosenPhases(runs: Runs, options: Options): Promise<PairResult> {
  const named = (side: 0 | 1, choice: string | undefined): number | null =>
    choice === undefined ? null : (phasesNamed(runs[side], choice).at(0)?.position ?? null);
  const aligned = (given: 'from' | 'to', position: number | null): number | null => {
    const found = position === null ? null : alignedPhase(runs, given, position);
    return found?.isExact ? found.position : null;
  };
  const from = options.from === undefined ? aligned('to', named(1, options.to)) : named(0, options.from);
  const to = options.to === undefined ? aligned('from', from) : named(1, options.to);
  if (from === null || to === null) return { firstDivergence: from === to ? null : { from, to }, counts: null };
  const difference = await comparePhases(
    { compilation: runs[0], position: from },
    { compilation: runs[1], position: to },
    options,
  );
  const counts = countsOf(difference);
  return { firstDivergence: differs(counts) || hasIncompleteSide(difference) ? { from, to } : null, counts };
}

async function diffAllCompilations(session: Session, dump: Dump, other: Dump, options: Options): Promise<Finding> {
  const pairs = await pairCompilations(dump.compilations, other.compilations);
  const namesPhases = options.from !== undefined || options.to !== undefined;
  const warn = (message: string): void => session.warn(message);
  const paired = pairs.flatMap(({ from, to }): Runs[] => (from && to ? [[from, to]] : []));
  checkPhaseChoice(
    paired.map(([from]) => from),
    options.from,
    warn,
  );
  checkPhaseChoice(
    paired.map(([, to]) => to),
    options.to,
    warn,
  );
  const outcomes: PairOutcome[] = [];
  for (const { from, to } of pairs) {
    session.progress.show('Comparing', outcomes.length / pairs.length);
    const outcome = from && to && (await (namesPhases ? compareChosenPhases : compareAllPhases)([from, to], options));
    outcomes.push({ from, to, firstDivergence: null, ...outcome });
  }
  const compilations = outcomes.map(({ from, to, firstDivergence, counts }) => {
    return {
      name: (from ?? to)?.name,
      compilation: from?.position ?? null,
      other: to?.position ?? null,
      firstDivergence,
      ...counts,
    };
  });
  return {
    json: { compilations },
    lines: () => describePairs(outcomes),
    differs: outcomes.some((one) => !one.from || !one.to || one.firstDivergence),
  };
}

async function diff(session: Session, file: string, otherFile: string | undefined, options: Options): Promise<Finding> {
  if (options.all && otherFile === undefined) throw new IdealscopeError('--all compares two runs. Give a second dump.');
  if (file === '-' && otherFile === '-') throw new IdealscopeError('Only one of the dumps can be standard input.');
  const namesPhases = options.from !== undefined || options.to !== undefined;
  const dump = await session.open(file);
  if (otherFile === undefined && options.other === undefined) {
    const compilation = chooseCompilation(dump, options.compilation);
    return namesPhases ? diffPhases(compilation, options) : diffEachPhase(session, compilation, options);
  }
  const other = otherFile === undefined ? dump : await session.open(otherFile);
  if (options.all) return diffAllCompilations(session, dump, other, options);
  const flag = options.compilation === undefined ? '-c, or take them all with --all' : '-c';
  const runs = await chooseRuns(dump, other, options, flag);
  const pasted = namesPhases ? undefined : await phasesForPaste(runs);
  if (pasted) return diffPhasesAcross(runs, { ...options, from: String(pasted[0]), to: String(pasted[1]) });
  if (areOfOtherMethods(...runs)) session.warn(`The methods differ: ${runs.map(titleOf).join(' and ')}.`);
  return namesPhases ? diffPhasesAcross(runs, options) : diffRuns(session, runs, options);
}

export const command: Command = new Command()
  .description('Compare two phases, each phase with the one before it, or two runs.')
  .argument('<file>', 'a dump; - is standard input')
  .argument('[other]', 'the dump of another run')
  .addOption(compilationOption())
  .option('--other <choice>', 'the compilation to compare with (default: the same method in the other dump)')
  .option('--from <phase>', 'the first phase (default: the one before --to; across runs, the one aligned with it)')
  .option('--to <phase>', 'the second phase (default: last; across runs, the one aligned with --from)')
  .addOption(
    new Option('--all', 'compare every compilation of two runs, in all phases or in --from and --to').conflicts([
      'compilation',
      'other',
    ]),
  )
  .option('--bookkeeping', 'also count changes of idx, block, frequency and the like')
  .option('--exit-code', 'exit with status 1 if anything differs')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope diff dump.xml',
      'idealscope diff dump.xml --from "After Parsing" --to "Iter GVN 1"',
      'idealscope diff good.xml bad.xml -c saxpy --exit-code',
      'idealscope diff good.xml bad.xml --from 55 --to 55',
      'idealscope diff good.xml bad.xml --all',
      'idealscope diff good.xml bad.xml --all --from last --to last',
      'idealscope diff dump.xml -c 1 --other 2',
    ),
  )
  .action((file: string, otherFile: string | undefined, options: Options) =>
    run(options, async (session) => {
      const finding = await diff(session, file, otherFile, options);
      return { ...finding, status: options.exitCode && finding.differs ? 1 : 0 };
    }),
  );
