import { Command } from 'commander';
import { phasesNamed } from '../../analysis/phase-choices.ts';
import { searchPhase, type PhaseSearch } from '../../analysis/search.ts';
import { titleOf, type Compilation, type Dump } from '../../model/dump.ts';
import { count, oneLine } from '../../model/text.ts';
import { byCompilation, tasksOf, type Task } from '../../node/threads/tasks.ts';
import { parseQuery } from '../../query/query.ts';
import { DEFAULT_TEMPLATE } from '../../query/template.ts';
import { warnOfAbsentNodes } from '../absent-nodes.ts';
import { chooseCompilations } from '../choose.ts';
import { checkPhaseChoice } from '../choose-phase.ts';
import { annotatorOf, openProfile, profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, textOption } from '../options.ts';
import { table } from '../output.ts';
import { run, type Session } from '../session.ts';
import { warnOfUnknownProperties } from '../unknown-properties.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly text?: string;
  readonly profile?: string;
  readonly json?: boolean;
}

/** A recording is open on this thread only, so a search with one is not spread over others. */
async function searchAll(
  session: Session,
  dump: Dump,
  tasks: readonly Task[],
  query: string,
  options: Options,
): Promise<PhaseSearch[]> {
  const question = { query, template: options.text ?? DEFAULT_TEMPLATE };
  const profile = await openProfile(session, dump, options.profile);
  if (!profile) return session.spread('Searching', 'search', tasks, question);
  const results: PhaseSearch[] = [];
  for (const { compilation, position } of tasks) {
    results.push(await searchPhase(compilation, position, question, annotatorOf(profile)));
    session.progress.show('Searching', results.length / tasks.length);
  }
  return results;
}

/** Where every phase was searched, also lists the one after each run of hits, which answers "when did the last one go?". */
function describe(compilation: Compilation, searched: readonly PhaseSearch[], searchedAll: boolean): string[] {
  const rows = searched.flatMap(({ position, nodes, sample, isPartial }, at) => {
    const name = compilation.phases[position - 1].name + (isPartial ? ' (incomplete)' : '');
    if (nodes.length > 0) return [[position, nodes.length, name, sample]];
    const endsRun = searchedAll && at > 0 && searched[at - 1].nodes.length > 0;
    return endsRun ? [[position, isPartial ? '?' : 0, name]] : [];
  });
  const heading = `${compilation.position}  ${oneLine(titleOf(compilation))}${compilation.osr ? ' (OSR)' : ''}`;
  return [heading, ...table([['#', 'nodes', 'phase'], ...rows]).map((line) => `    ${line}`)];
}

export const command: Command = new Command()
  .description('Find the nodes that match a query, in every phase or in one.')
  .argument('<file>', 'a dump or a folder of them; - is standard input')
  .argument(
    '<query>',
    'text, an idx, name=AddI, name~^Store, is:call, has:oopmap, B12, L12; or, not, ( ), input( ), user( )',
  )
  .addOption(compilationOption())
  .addOption(phaseOption('all'))
  .addOption(textOption())
  .addOption(profileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope find dump.xml is:allocation',
      `idealscope find dump.xml 'is:lock has:loop' -p FINAL_CODE`,
      `idealscope find dump.xml 'name~^Store input(name=Phi)' -c saxpy`,
      `idealscope find dump.xml 'has:oopmap not uncommon_trap' --text '[idx] [oopmap]'`,
    ),
  )
  .action((file: string, queryText: string, options: Options) =>
    run(options, async (session) => {
      // A mistake in the query is reported before a large dump is indexed.
      parseQuery(queryText);
      const dump = await session.open(file);
      const chosen = chooseCompilations(dump, options.compilation);
      checkPhaseChoice(chosen, options.phase, (message) => session.warn(message));
      const { phase: choice } = options;
      const tasks = tasksOf(chosen, (one) => (choice === undefined ? one.phases : phasesNamed(one, choice)));
      const results = await searchAll(session, dump, tasks, queryText, options);
      const seen = new Set(results.flatMap(({ properties }) => properties));
      const unread = choice === undefined ? [] : chosen;
      if (tasks.length > 0)
        await warnOfUnknownProperties(session, { text: options.text, where: queryText }, seen, unread);
      await warnOfAbsentNodes(session, queryText, tasks);
      const searched = [...byCompilation(tasks, results)];
      const found = searched.filter(([, phases]) => phases.some(({ nodes }) => nodes.length > 0));
      const matches = found.flatMap(([compilation, phases]) =>
        phases
          .filter(({ nodes }) => nodes.length > 0)
          .map(({ position, nodes }) => ({ compilation: compilation.position, phase: position, nodes })),
      );
      const partialPhases = searched.flatMap(([compilation, phases]) =>
        phases
          .filter(({ isPartial }) => isPartial)
          .map(({ position }) => ({ compilation: compilation.position, phase: position })),
      );
      const lines = (): string[] => [
        ...(found.length > 0
          ? found.flatMap(([compilation, phases]) => describe(compilation, phases, choice === undefined))
          : [`No node matches in ${count(chosen.length, 'compilation')}.`]),
        ...(partialPhases.length > 0
          ? [`What matches in the missing part of ${count(partialPhases.length, 'incomplete phase')} is unknown.`]
          : []),
      ];
      const json = { matches, ...(partialPhases.length > 0 && { partialPhases }) };
      return { json, lines, status: found.length > 0 ? 0 : 1 };
    }),
  );
