import { Command } from 'commander';
import { phasesNamed } from '../../analysis/choices.ts';
import type { PhaseSource } from '../../analysis/loaded-phase.ts';
import { searchCompilation } from '../../analysis/search.ts';
import { titleOf, type Compilation } from '../../model/dump.ts';
import type { NodeId } from '../../model/phase.ts';
import { count, oneLine } from '../../model/text.ts';
import { parseQuery, type Query } from '../../query/query.ts';
import { DEFAULT_TEMPLATE, nodeText } from '../../query/template.ts';
import { checkPhaseChoice, chooseCompilations } from '../choose.ts';
import { annotatorOf, openProfile, profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, textOption } from '../options.ts';
import { table } from '../output.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly text?: string;
  readonly profile?: string;
  readonly json?: boolean;
}

interface Hit {
  readonly position: number;
  readonly nodes: readonly NodeId[];
  /** The text of the first few nodes. */
  readonly sample: string;
}

const SAMPLE_SIZE = 3;

async function hitsIn(
  compilation: Compilation,
  query: Query,
  { phase: choice, text: template = DEFAULT_TEMPLATE }: Options,
  annotate: PhaseSource['annotate'],
): Promise<Hit[]> {
  const hits: Hit[] = [];
  const phases = choice === undefined ? compilation.phases : phasesNamed(compilation, choice);
  for await (const { position, graph, rows } of searchCompilation(compilation, query, { template, annotate, phases })) {
    if (rows.length === 0) continue;
    const texts = rows.slice(0, SAMPLE_SIZE).map((row) => oneLine(nodeText(graph, row, template)));
    const sample = [...texts, ...(rows.length > SAMPLE_SIZE ? ['…'] : [])].join(', ');
    hits.push({ position, nodes: rows.map((row) => graph.phase.ids[row]), sample });
  }
  return hits;
}

/** Where every phase was searched, also lists the one after each run of hits, which answers "when did the last one go?". */
function describe(compilation: Compilation, hits: readonly Hit[], searchedAll: boolean): string[] {
  const { phases } = compilation;
  const rows = hits.flatMap(({ position, nodes, sample }, at) => {
    const row = [position, nodes.length, phases[position - 1].name, sample];
    const isLastOfRun = searchedAll && position < phases.length && hits.at(at + 1)?.position !== position + 1;
    return isLastOfRun ? [row, [position + 1, 0, phases[position].name]] : [row];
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
      const query = parseQuery(queryText);
      const dump = await session.open(file);
      const chosen = chooseCompilations(dump, options.compilation);
      checkPhaseChoice(chosen, options.phase, (message) => session.warn(message));
      const annotate = annotatorOf(await openProfile(session, dump, options.profile));
      const found: { compilation: Compilation; hits: Hit[] }[] = [];
      for (const compilation of session.walk('Searching', chosen)) {
        const hits = await hitsIn(compilation, query, options, annotate);
        if (hits.length > 0) found.push({ compilation, hits });
      }
      const matches = found.flatMap(({ compilation, hits }) =>
        hits.map(({ position, nodes }) => ({ compilation: compilation.position, phase: position, nodes })),
      );
      const lines = (): string[] =>
        found.length > 0
          ? found.flatMap(({ compilation, hits }) => describe(compilation, hits, options.phase === undefined))
          : [`No node matches in ${count(chosen.length, 'compilation')}.`];
      return { json: { matches }, lines, status: found.length > 0 ? 0 : 1 };
    }),
  );
