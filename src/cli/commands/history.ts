import { Command } from 'commander';
import { withoutBlankValues } from '../../analysis/blank-values.ts';
import { isCertain } from '../../analysis/history.ts';
import { history, type HistoryEvent } from '../../compare/history.ts';
import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation } from '../../model/dump.ts';
import { oneLine } from '../../model/text.ts';
import { chooseCompilation, chooseNode } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { inputChangeText, nodeText, propertyChangeText } from '../describe/difference.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly node: string;
  readonly bookkeeping?: boolean;
  readonly json?: boolean;
}

async function detailsOf(
  compilation: Compilation,
  { phase, inputs, properties = [] }: HistoryEvent,
): Promise<string[]> {
  if (!inputs) return withoutBlankValues(dialectOf(compilation), properties).map(propertyChangeText);
  const before = await compilation.readPhase(phase - 1);
  const after = await compilation.readPhase(phase);
  return inputs.map((change) => inputChangeText(before, after, change));
}

function sentenceOf({ kind, node, origin, replacement, replaces = [] }: HistoryEvent): string {
  const related = origin ? ` from ${nodeText(origin)}` : replacement ? ` by ${nodeText(replacement)}` : '';
  const earlier = replaces.map(nodeText).join(', ');
  const takenOver = earlier && (kind === 'created' ? `, and replaces ${earlier}` : ` ${earlier}`);
  return `${nodeText(node)} ${kind}${related}${takenOver}`;
}

async function describe(compilation: Compilation, events: readonly HistoryEvent[]): Promise<string[]> {
  const lines: string[][] = [];
  for (const [i, event] of events.entries()) {
    if (events[i - 1]?.phase !== event.phase)
      lines.push([oneLine(`${event.phase} ${compilation.phases[event.phase - 1].name}`)]);
    lines.push(
      [`  ${sentenceOf(event)}`],
      (await detailsOf(compilation, event)).map((line) => `    ${line}`),
    );
  }
  return lines.flat();
}

export const command: Command = new Command()
  .description('Tell where a node was created, what each phase did to it, and what became of it.')
  .argument('<file>', 'a dump; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .requiredOption('-n, --node <choice>', 'an idx in that phase, or id:N')
  .option('--bookkeeping', 'also list changes of idx, block, frequency and the like')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples('idealscope history dump.xml -n 13', 'idealscope history dump.xml -c saxpy -p "After Parsing" -n id:103'),
  )
  .action((file: string, options: Options) =>
    run(options, async (session) => {
      const compilation = chooseCompilation(await session.open(file), options.compilation);
      const position = choosePhase(compilation, options.phase);
      const phase = await compilation.readPhase(position);
      const found = await history(
        dialectOf(compilation),
        compilation,
        position,
        phase.ids[chooseNode(phase, options.node)],
        options,
      );
      const events = found.filter((event) => isCertain(compilation, event));
      const lines = options.json ? [] : await describe(compilation, events);
      return { json: { events }, lines: () => lines };
    }),
  );
