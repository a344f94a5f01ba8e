import { Command, Option } from 'commander';
import { alignedPhase, comparePhases, previousPosition } from '../../analysis/compare-with.ts';
import { counterpartsOf, pairCompilations } from '../../analysis/same-method.ts';
import { countsOf, differs, type Difference } from '../../compare/difference.ts';
import { compareRuns, firstDivergence, type AlignedPhase } from '../../compare/runs.ts';
import { compareSettings } from '../../compare/settings.ts';
import { summarize, type PhaseSummary } from '../../compare/summary.ts';
import { dialectOf } from '../../dialect/registry.ts';
import { titleOf, type Compilation, type Dump } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { chooseCompilation, choosePhase } from '../choose.ts';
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
type Runs = readonly [Compilation, Compilation];

function phasesFinding(difference: Difference, runs: Runs, from: number, to: number, options: Options): Finding {
  const { added, removed, rewired, changed, replaced, matched } = difference;
  return {
    json: { from, to, added, removed, rewired, changed, replaced, matched },
    lines: () => [
      `${phaseText(runs[0], from)} → ${phaseText(runs[1], to)}`,
      '',
      ...describeDifference(difference, options.bookkeeping ?? false),
    ],
    differs: differs(countsOf(difference)),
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
  return {
    json: { phases },
    lines: () => table([heading, ...phases.map((one) => [one.position, one.nodes, ...countCells(one), one.name])]),
    differs: phases.slice(1).some(differs),
  };
}

/** Where only one phase is named, the other is the one aligned with it. */
function choosePhasesAcross(runs: Runs, options: Options): [from: number, to: number] {
  if (options.from !== undefined && options.to !== undefined) {
    return [choosePhase(runs[0], options.from), choosePhase(runs[1], options.to)];
  }
  const [given, missing] = options.from === undefined ? (['to', 'from'] as const) : (['from', 'to'] as const);
  const compilation = runs[given === 'from' ? 0 : 1];
  const position = choosePhase(compilation, options[given]);
  const aligned = alignedPhase(runs, given, position);
  if (aligned.isExact) return given === 'from' ? [position, aligned.position] : [aligned.position, position];
  throw new IdealscopeError(`Only one run has ${phaseText(compilation, position)}. Choose a phase with --${missing}.`);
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

async function diffAllCompilations(session: Session, dump: Dump, other: Dump, options: Options): Promise<Finding> {
  const pairs = await pairCompilations(dump.compilations, other.compilations);
  const outcomes: PairOutcome[] = [];
  for (const { from, to } of pairs) {
    session.progress.show('Comparing', outcomes.length / pairs.length);
    const divergence = from && to && (await firstDivergence(from, to, compareRuns(dialectOf(from), from, to, options)));
    outcomes.push({ from, to, firstDivergence: divergence });
  }
  const compilations = outcomes.map(({ from, to, firstDivergence }) => {
    return {
      name: (from ?? to)?.name,
      compilation: from?.position ?? null,
      other: to?.position ?? null,
      firstDivergence,
    };
  });
  return {
    json: { compilations },
    lines: () => describePairs(outcomes),
    differs: outcomes.some((one) => !one.from || !one.to || one.firstDivergence),
  };
}

/** The compilation of `other` that goes with one of `dump`: the same method's, or the only one that is left. */
async function counterpart(compilation: Compilation, dump: Dump, other: Dump, flag: string): Promise<Compilation> {
  const candidates = await counterpartsOf(compilation, dump.compilations, other.compilations);
  return candidates.length === 1 ? candidates[0] : chooseCompilation(other, undefined, flag);
}

async function chooseRuns(dump: Dump, other: Dump, options: Options): Promise<Runs> {
  const second = options.other === undefined ? undefined : chooseCompilation(other, options.other, '--other');
  if (second && options.compilation === undefined) return [await counterpart(second, other, dump, '-c'), second];
  const couldTakeAll = [options.compilation, options.from, options.to].every((choice) => choice === undefined);
  const first = chooseCompilation(dump, options.compilation, couldTakeAll ? '-c, or take them all with --all' : '-c');
  return [first, second ?? (await counterpart(first, dump, other, '--other'))];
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
  const runs = await chooseRuns(dump, other, options);
  const [method, otherMethod] = runs.map((one) => dialectOf(one).comparison.withoutRunDependence(one.name ?? ''));
  if (method !== otherMethod) session.warn(`The methods differ: ${runs.map(titleOf).join(' and ')}.`);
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
    new Option('--all', 'find the first divergence of every compilation of two runs').conflicts([
      'compilation',
      'other',
      'from',
      'to',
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
      'idealscope diff dump.xml -c 1 --other 2',
    ),
  )
  .action((file: string, otherFile: string | undefined, options: Options) =>
    run(options, async (session) => {
      const finding = await diff(session, file, otherFile, options);
      return { ...finding, status: options.exitCode && finding.differs ? 1 : 0 };
    }),
  );
