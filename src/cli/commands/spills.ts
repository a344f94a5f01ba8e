import { Command } from 'commander';
import type { SpillCopy } from '../../dialect/back-end.ts';
import { labelOfId } from '../../dialect/labels.ts';
import { dialectOf, backEndOf } from '../../dialect/registry.ts';
import { titleOf } from '../../model/dump.ts';
import { isPartial } from '../../model/partial-phase.ts';
import type { Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { chooseCompilation } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { table } from '../output.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly moves?: boolean;
  readonly json?: boolean;
}

function cells(phase: Phase, { node, kind, from, to, block, frequency }: SpillCopy): string[] {
  return [
    frequency?.toFixed(8) ?? '-',
    block === null ? '-' : `B${block}`,
    kind,
    from ?? '-',
    to ?? '-',
    labelOfId(dialectOf(phase), phase, node),
  ];
}

function describe(phase: Phase, spills: readonly SpillCopy[]): string[] {
  if (spills.length > 0) {
    return table([['frequency', 'block', 'kind', 'from', 'to', 'node'], ...spills.map((copy) => cells(phase, copy))]);
  }
  if (isPartial(phase)) return ['This part of the graph has no spills. Whether the rest has any is unknown.'];
  if (backEndOf(phase, 'spills').spillCopiesOf(phase).length > 0)
    return ['Nothing is spilled to the stack. --moves lists the register moves.'];
  return [
    `${phase.name} has no spill copies. ${dialectOf(phase).name} adds them during register allocation, where it needs them.`,
  ];
}

export const command: Command = new Command()
  .description('List the copies to and from the stack that register allocation added, the hottest first.')
  .argument('<file>', 'a dump; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('--moves', 'also list the copies between two registers')
  .addOption(jsonOption())
  .addHelpText('after', examples('idealscope spills dump.xml | head', 'idealscope spills dump.xml -c saxpy --moves'))
  .action((file: string, options: Options) =>
    run(options, async (session) => {
      const compilation = chooseCompilation(await session.open(file), options.compilation);
      const position = choosePhase(compilation, options.phase);
      const phase = await compilation.readPhase(position);
      const spills = backEndOf(phase, 'spills')
        .spillCopiesOf(phase)
        .filter(({ kind }) => options.moves || kind !== 'move');
      return {
        json: { spills },
        lines: () => [oneLine(`${titleOf(compilation)}: ${phase.name}`), ...describe(phase, spills)],
      };
    }),
  );
