import { Command, InvalidArgumentError, Option } from 'commander';
import { compilationsNamed } from '../../analysis/choices.ts';
import { ROW_KEYS, sortRows, type SortKey } from '../../analysis/summary/columns.ts';
import { ALL_COUNT_KEYS } from '../../analysis/summary/figures.ts';
import { rowMakerOf } from '../../analysis/summary/summarize.ts';
import type { MethodChange } from '../../analysis/patch/patch-report.ts';
import type { Dump } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { chooseCompilations, noCompilationError } from '../choose.ts';
import { checkPhaseChoice } from '../choose-phase.ts';
import { describeSummary, summaryCsv } from '../describe/summary.ts';
import { openProfile, profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { run, type Result, type Session } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly sort?: SortKey;
  readonly traps?: boolean;
  readonly csv?: boolean;
  readonly against?: string;
  readonly markdown?: boolean;
  readonly exitCode?: boolean;
  readonly profile?: string;
  readonly json?: boolean;
}

function sortKey(text: string): SortKey {
  const keys: SortKey[] = [...ROW_KEYS, ...ALL_COUNT_KEYS, ...ALL_COUNT_KEYS.map((key) => `inLoops.${key}` as const)];
  const letters = (word: string): string => word.toLowerCase().replace(/^counts\.|[-_]/g, '');
  const key = keys.find((known) => letters(known) === letters(text));
  if (key) return key;
  throw new InvalidArgumentError(
    `The keys are ${ROW_KEYS.join(', ')}, and with or without "inLoops." before them: ${ALL_COUNT_KEYS.join(', ')}.`,
  );
}

async function summarize(session: Session, dump: Dump, options: Options): Promise<Result> {
  const chosen = chooseCompilations(dump, options.compilation);
  checkPhaseChoice(chosen, options.phase, (message) => session.warn(message));
  const profile = await openProfile(session, dump, options.profile);
  if (!profile && (options.sort === 'samples' || options.sort === 'compileTime'))
    throw new IdealscopeError(`--sort ${options.sort} needs a recording. Give one with --profile.`);
  const rowOf = await rowMakerOf(dump.compilations, profile);
  const tasks = chosen.map((compilation) => ({ compilation, position: compilation.phases.length }));
  const summaries = await session.spread('Summarizing', 'summary', tasks, options.phase);
  const rows = chosen.map((compilation, at) => rowOf(compilation, summaries[at]));
  const compilations = options.sort ? sortRows(rows, options.sort) : rows;
  const csv = options.csv ? await summaryCsv(compilations) : undefined;
  const extraKey = ALL_COUNT_KEYS.find((key) => key === options.sort?.split('.').at(-1));
  return {
    json: { compilations },
    lines: () => csv?.trimEnd().split('\n') ?? describeSummary(compilations, { extraKey, traps: options.traps }),
  };
}

async function reportPatch(session: Session, earlier: Dump, later: Dump, options: Options): Promise<Result> {
  const { changeOf, pairForPatch, settingsOf, sortChanges } = await import('../../analysis/patch/patch-report.ts');
  const { patchMarkdown, patchText } = await import('../../analysis/patch/describe-patch.ts');
  const all = await pairForPatch(earlier.compilations, later.compilations);
  const chosen = options.compilation === undefined ? null : chooseEither(earlier, later, options.compilation);
  const pairs = all.filter(({ from, to }) => !chosen || [from, to].some((one) => one && chosen.includes(one)));
  const both = pairs.flatMap(({ from, to }) => (from && to ? [from, to] : []));
  checkPhaseChoice(both, options.phase, (message) => session.warn(message));
  const found: MethodChange[] = [];
  for (const [done, pair] of pairs.entries()) {
    session.progress.show('Comparing', done / pairs.length);
    const change = await changeOf(pair, options.phase);
    if (change) found.push(change);
  }
  const report = { changes: sortChanges(found), compared: both.length / 2, settings: await settingsOf(pairs) };
  return {
    json: report,
    lines: () => (options.markdown ? patchMarkdown : patchText)(report),
    status: options.exitCode && found.length > 0 ? 1 : 0,
  };
}

/** A position or an id is of the earlier run. A name chooses all compilations of its methods, in both. */
function chooseEither(earlier: Dump, later: Dump, choice: string): Dump['compilations'] {
  const runs = /^(id:)?\d+$/.test(choice) ? [earlier] : [earlier, later];
  const found = runs.flatMap(({ compilations }) => compilationsNamed(compilations, choice));
  if (found.length === 0) throw noCompilationError(earlier, choice);
  return found;
}

export const command: Command = new Command()
  .description('Count what the code of each compilation does, or say what changed between two runs.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('--sort <key>', 'the largest first by a count, such as nodes or inLoops.allocations', sortKey)
  .option('--traps', "list each compilation's traps by reason")
  .addOption(new Option('--csv', 'print a table for a spreadsheet').conflicts('json'))
  .addOption(
    new Option('--against <other>', 'the dump of a later run, or its folder').conflicts([
      'sort',
      'traps',
      'csv',
      'profile',
    ]),
  )
  .addOption(new Option('--markdown', 'with --against: print the report for a review').conflicts('json'))
  .option('--exit-code', 'with --against: exit with status 1 if anything changed')
  .addOption(profileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope summary dump.xml',
      'idealscope summary dump.xml --sort inLoops.allocations | head',
      'idealscope summary dump.xml -p AFTER_PARSING --csv > parsed.csv',
      'idealscope summary before.xml --against after.xml --markdown',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const { against } = options;
      if (against === undefined && (options.markdown || options.exitCode))
        throw new IdealscopeError('--markdown and --exit-code go with --against.');
      if (against === '-' && files.includes('-'))
        throw new IdealscopeError('Only one of the dumps can be standard input.');
      const dump = await session.open(files);
      if (against === undefined) return summarize(session, dump, options);
      return reportPatch(session, dump, await session.open(against), options);
    }),
  );
