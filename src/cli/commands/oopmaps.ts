import { Command } from 'commander';
import type { Safepoint, OopMapSlot } from '../../dialect/back-end.ts';
import { labelOfId } from '../../dialect/labels.ts';
import { describeFrame } from '../../dialect/positions.ts';
import { dialectOf, backEndOf } from '../../dialect/registry.ts';
import type { Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { chooseCompilation } from '../choose.ts';
import { compilationOption, examples, jsonOption } from '../options.ts';
import { table } from '../output.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly json?: boolean;
}

function slotCells(phase: Phase, slot: OopMapSlot): string[] {
  const trace = backEndOf(phase, 'OOP maps')
    .traceOf(phase, slot)
    .map((id) => labelOfId(dialectOf(phase), phase, id));
  const kind = slot.base === null ? slot.kind : `derived from ${slot.base}`;
  return [slot.location, kind, trace[0] ?? 'unknown', trace.length > 1 ? `a copy of ${trace.at(-1)}` : ''];
}

function describe(phase: Phase, { id, offset, frames, slots }: Safepoint): string[] {
  const place = offset === null ? '' : `, offset ${offset} (0x${offset.toString(16)})`;
  return [
    oneLine(`${labelOfId(dialectOf(phase), phase, id)} (id:${id})${place}`),
    ...frames.map((frame) => `  at ${oneLine(describeFrame(frame))}`),
    ...(slots.length === 0 ? ['no references'] : table(slots.map((slot) => slotCells(phase, slot)))).map(
      (line) => `    ${line}`,
    ),
  ];
}

export const command: Command = new Command()
  .description('List each safepoint with its code offset, its Java position, and the node behind each slot of its map.')
  .argument('<file>', 'a dump from JDK 25 or later; - is standard input')
  .addOption(compilationOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('idealscope oopmaps dump.xml', 'idealscope oopmaps dump.xml -c liveOops --json'))
  .action((file: string, options: Options) =>
    run(options, async (session) => {
      const compilation = chooseCompilation(await session.open(file), options.compilation);
      const backEnd = backEndOf(compilation, 'OOP maps');
      const { position, explanation } = await backEnd.findOopMaps(compilation);
      if (position === null) {
        session.warn(explanation);
        return { json: { phase: null, safepoints: [] }, lines: () => [] };
      }
      const phase = await compilation.readPhase(position);
      const safepoints = backEnd.safepointsOf(phase);
      return {
        json: { phase: position, safepoints },
        lines: () => safepoints.flatMap((safepoint) => describe(phase, safepoint)),
      };
    }),
  );
