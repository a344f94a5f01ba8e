import { Command, Option } from 'commander';
import type { CountedPhase } from '../../analysis/phase-counts.ts';
import { titleOf, type Compilation } from '../../model/dump.ts';
import { fileLabels } from '../../model/file-labels.ts';
import { byteSize } from '../../model/text.ts';
import { byCompilation, tasksOf } from '../../node/threads/tasks.ts';
import { chooseCompilations } from '../choose.ts';
import { compilationOption, examples, jsonOption } from '../options.ts';
import { table } from '../output.ts';
import { run, type Session } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phases?: boolean;
  readonly nested?: boolean;
  readonly bySize?: boolean;
  readonly byNodes?: boolean;
  readonly json?: boolean;
}

/** The counts of some phases of each compilation. */
async function countPhases(
  session: Session,
  compilations: readonly Compilation[],
  choose?: Parameters<typeof tasksOf>[1],
): Promise<CountedPhase[][]> {
  const tasks = tasksOf(compilations, choose);
  const counts = byCompilation(tasks, await session.spread('Counting', 'count', tasks, undefined));
  return compilations.map((compilation) => counts.get(compilation) ?? []);
}

function describe(
  compilations: readonly Compilation[],
  counts: readonly CountedPhase[][],
  nodes: ReadonlyMap<Compilation, number>,
): string[] {
  if (compilations.length === 0) return ['The dump has no compilations.'];
  const files = [...new Set(compilations.map(({ file }) => file))];
  const labels = fileLabels(files);
  const ifSeveral = (cell: string): string[] => (files.length > 1 ? [cell] : []);
  const [heading, ...rows] = table([
    ['#', 'id', 'phases', 'size', ...(nodes.size > 0 ? ['nodes'] : []), ...ifSeveral('file'), 'method'],
    ...compilations.map((one) => {
      const method = [...one.folders, titleOf(one)].join(' / ') + (one.osr ? ' (OSR)' : '');
      return [
        one.position,
        one.compileId ?? '-',
        one.phases.length,
        byteSize(one.bytes),
        ...(nodes.size > 0 ? [nodes.get(one) ?? 0] : []),
        ...ifSeveral(labels[files.indexOf(one.file)]),
        method,
      ];
    }),
  ]);
  return [heading, ...rows.flatMap((row, i) => [row, ...describePhases(counts[i] ?? [])])];
}

function describePhases(counts: readonly CountedPhase[]): string[] {
  if (counts.length === 0) return [];
  const rows = counts.map((one) => [
    one.position,
    one.nodes,
    one.edges,
    one.blocks,
    one.name + (one.incomplete ? ' (incomplete)' : ''),
  ]);
  return table([['#', 'nodes', 'edges', 'blocks', 'phase'], ...rows]).map((line) => `    ${line}`);
}

export const command: Command = new Command()
  .description('List the compilations in a dump, and their phases.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .option('--phases', 'also list each phase with its counts of nodes, edges and blocks')
  .option('--nested', 'also list the graphs that nodes carry, such as the callees in a call tree')
  .option('--by-size', 'put the compilation with the most bytes first')
  .addOption(
    new Option('--by-nodes', 'put the compilation whose last phase has the most nodes first').conflicts('bySize'),
  )
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope list dump.xml dump1.xml',
      'idealscope list dump.xml --phases -c saxpy',
      'idealscope list dump.xml --by-size | head',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const dump = await session.open(files);
      const all = options.nested && options.compilation === undefined;
      const chosen = [...(all ? dump.compilations : chooseCompilations(dump, options.compilation))];
      const omitted = options.compilation === undefined && chosen.length < dump.compilations.length;
      const hint = omitted ? ['Some nodes carry graphs of their own. List those with --nested.'] : [];
      if (options.bySize) chosen.sort((a, b) => b.bytes - a.bytes);
      const nodes = new Map<Compilation, number>();
      if (options.byNodes) {
        const lasts = await countPhases(session, chosen, ({ phases }) => phases.slice(-1));
        chosen.forEach((one, i) => nodes.set(one, lasts[i].at(0)?.nodes ?? 0));
        chosen.sort((a, b) => (nodes.get(b) ?? 0) - (nodes.get(a) ?? 0));
      }
      const counts = options.phases ? await countPhases(session, chosen) : [];
      const compilations = chosen.map(({ position, name, compileId, osr, phases }, i) => {
        return {
          position,
          name,
          compileId,
          osr,
          phaseCount: phases.length,
          nodes: nodes.get(chosen[i]),
          phases: counts[i],
        };
      });
      return { json: { compilations }, lines: () => [...describe(chosen, counts, nodes), ...hint] };
    }),
  );
