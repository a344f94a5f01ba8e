import { Command } from 'commander';
import { loadPhase, phaseSourceOf } from '../../analysis/loaded-phase.ts';
import { hottestFirst } from '../../analysis/loop-order.ts';
import { describeLoops, noteOnLoops, type BoundLink, type LoopDescription } from '../../analysis/loops.ts';
import { titleOf } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { isPartial } from '../../model/partial-phase.ts';
import { oneLine } from '../../model/text.ts';
import { chooseCompilation, chooseNode } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { loopEventLines, loopLines } from '../describe/loops.ts';
import { annotatorOf, openProfile, profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly node?: string;
  readonly profile?: string;
  readonly json?: boolean;
}

function jsonOf({ head, start, limit, samples, vectorObstacles, ...rest }: LoopDescription): object {
  const boundOf = (bound: BoundLink | null): object | null =>
    bound && { node: bound.node?.ref.id ?? null, constant: bound.constant };
  const obstacles = vectorObstacles?.map(({ node, ...obstacle }) => ({ ...obstacle, node: node.ref.id })) ?? null;
  return {
    head: head.ref.id,
    ...rest,
    start: boundOf(start),
    limit: boundOf(limit),
    vectorObstacles: obstacles,
    ...samples,
  };
}

export const command: Command = new Command()
  .description('Print the loops of a phase and what each holds, or follow one loop through the phases.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('-n, --node <choice>', 'only the innermost loop around this node (an idx, or id:N), and what was done to it')
  .addOption(profileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope loops dump.xml -c saxpy',
      'idealscope loops dump.xml -p "Before matching" -n 1048',
      'idealscope loops dump.xml --profile run.jfr   # the hottest compilation',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const dump = await session.open(files);
      const profile = await openProfile(session, dump, options.profile);
      const hottest = options.compilation === undefined ? profile?.hottest.at(0) : undefined;
      const compilation = hottest ?? chooseCompilation(dump, options.compilation);
      const position = choosePhase(compilation, options.phase);
      const annotate = annotatorOf(profile);
      const loaded = await loadPhase(
        { ...phaseSourceOf([compilation]), annotate },
        { compilation: '1', phase: position },
      );
      const { phase, dialect } = loaded;
      const note = hottest ? ` (the hottest compilation, -c ${hottest.position})` : '';
      const heading = oneLine(`${titleOf(compilation)}: ${phase.name}${note}`);
      const loops = hottestFirst(await describeLoops(loaded));
      const about = { compilation: compilation.position, ...(isPartial(phase) && { isPartial: true }) };
      if (options.node === undefined) {
        const remark = noteOnLoops(phase, loops.length);
        return {
          json: { ...about, loops: loops.map(jsonOf) },
          lines: () => [heading, ...loops.flatMap(loopLines), ...(remark === null ? [] : [remark])],
        };
      }

      const row = chooseNode(phase, options.node);
      const head = dialect.loopsOf(phase).countingLoopOf(row)?.head;
      const loop = loops.find((one) => head !== undefined && one.head.ref.id === phase.ids[head]);
      if (!loop) {
        const label = dialect.labelOf(phase, row);
        throw new IdealscopeError(
          isPartial(phase)
            ? `Whether ${label} is in a loop is unknown, since ${phase.name} is only a part of a graph.`
            : `${label} is in no loop of ${phase.name}.`,
        );
      }
      const { loopHistory } = await import('../../analysis/loop-history.ts');
      const events = await loopHistory(compilation, position, loop.head.ref.id);
      return {
        json: { ...about, loops: [jsonOf(loop)], events },
        lines: () => [heading, ...loopLines({ ...loop, depth: 1 }), '', ...loopEventLines(events)],
      };
    }),
  );
