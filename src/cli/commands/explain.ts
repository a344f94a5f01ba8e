import { Command } from 'commander';
import { explainNode, type Explanation, type SlotLink, type StateLinks } from '../../analysis/explain.ts';
import { loadPhase, phaseSourceOf } from '../../analysis/loaded-phase.ts';
import { codeLinesOf } from '../../dialect/listing.ts';
import { oneLine } from '../../model/text.ts';
import { chooseCompilation, chooseNode } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { explanationLines } from '../describe/explanation.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { run } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly node: string;
  readonly json?: boolean;
}

const idOf = (slot: SlotLink): string | null => slot?.ref.id ?? null;

/** A node with no JVM state has no frames. Those of a state that cannot be decoded are unknown. */
function stateJson(state: StateLinks | null): object {
  if (!state) return { frames: [], objects: [], undecodable: null };
  if (state.undecodable !== null) return { frames: null, objects: null, undecodable: state.undecodable };
  return {
    frames: state.frames.map(({ locals, stack, monitors, ...frame }) => ({
      ...frame,
      locals: locals.map(idOf),
      stack: stack.map(idOf),
      monitors: monitors.map(({ box, object }) => ({ box: idOf(box), object: idOf(object) })),
    })),
    objects: state.objects.map(({ node, className, fields }) => ({
      node: idOf(node),
      class: className,
      fields: fields.map((field) => idOf(field.node)),
    })),
    undecodable: null,
  };
}

function memoryJson(memory: Explanation['memory']): object | null {
  if (!memory) return null;
  const { slice, sources, readers } = memory;
  return {
    slice: slice.name ?? (slice.index === null ? null : `slice ${slice.index}`),
    aliasIndex: slice.index,
    sources: sources.map(idOf),
    readers: readers?.map(idOf) ?? null,
  };
}

export const command: Command = new Command()
  .description('Say what a node does: what each input is, its JVM state, and the memory that it may see.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .requiredOption('-n, --node <choice>', 'an idx in that phase, or id:N')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples('idealscope explain dump.xml -n 13', 'idealscope explain dump.xml -p "After Parsing" -n 1944 --json'),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const compilation = chooseCompilation(await session.open(files), options.compilation);
      const position = choosePhase(compilation, options.phase);
      const loaded = await loadPhase(phaseSourceOf([compilation]), { compilation: '1', phase: position });
      const { phase, dialect } = loaded;
      const row = chooseNode(phase, options.node);
      const explanation = await explainNode(loaded, row);
      const inputs = phase
        .inputs(row)
        .flatMap((input, index) =>
          input === null ? [] : { index, role: explanation.inputRoles[index], node: loaded.link(input) },
        );
      const code = oneLine(codeLinesOf(dialect, phase, dialect.controlFlow.blocksOf(phase).blocks)(row));
      return {
        json: {
          node: phase.ids[row],
          code,
          position: explanation.position,
          loop: explanation.loop?.head.ref.id ?? null,
          inputs: inputs.map((input) => ({ ...input, node: idOf(input.node) })),
          ...stateJson(explanation.state),
          memory: memoryJson(explanation.memory),
        },
        lines: () => [code, ...explanationLines(explanation, inputs)],
      };
    }),
  );
