import type {
  Explanation,
  FrameLinks,
  MemoryLinks,
  ObjectLinks,
  SlotLink,
  StateLinks,
} from '../../analysis/explain.ts';
import type { NodeLink } from '../../analysis/loaded-phase.ts';
import { sliceText } from '../../dialect/memory.ts';
import { describeFrame } from '../../dialect/positions.ts';
import { oneLine } from '../../model/text.ts';
import { table } from '../output.ts';
import { positionLines } from './loops.ts';

export interface NamedInput {
  readonly index: number;
  readonly role: string;
  readonly node: NodeLink;
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const slotText = (slot: SlotLink): string => slot?.label ?? 'dead';

function section(title: string, lines: readonly string[]): string[] {
  return ['', oneLine(title), ...indented(lines)];
}

function frameLines(frame: FrameLinks): string[] {
  const slots = [
    ...frame.locals.map((slot, at) => [`local ${at}`, slotText(slot)]),
    ...frame.stack.map((slot, at) => [`stack ${at}`, slotText(slot)]),
    ...frame.monitors.map(({ box, object }, at) => [
      `monitor ${at}`,
      slotText(object) + (box ? `, in ${box.label}` : ''),
    ]),
  ];
  return [oneLine(describeFrame(frame)), ...indented(table(slots))];
}

function objectLines({ node, className, fields }: ObjectLinks): string[] {
  const rows = fields.map(({ name, index, node: value }, at) => [
    name ?? `field ${at}`,
    slotText(value),
    index === null ? '' : `input ${index}`,
  ]);
  return [
    oneLine(`${node.label} is a scalar-replaced ${className ?? 'object of an unknown class'}`),
    ...indented(table(rows)),
  ];
}

function stateLines({ frames, objects, undecodable }: StateLinks): string[] {
  if (undecodable !== null) return section('JVM state', [`Unknown. ${undecodable}`]);
  return section('JVM state, outermost frame first', [...frames.flatMap(frameLines), ...objects.flatMap(objectLines)]);
}

function memoryLines({ slice, sources, readers, isPartial }: MemoryLinks): string[] {
  const list = (nodes: readonly NodeLink[]): string =>
    [...nodes.map(({ label }) => label), ...(isPartial ? ['unknown nodes beyond this part of the graph'] : [])].join(
      ', ',
    ) || 'nothing';
  const rows = readers
    ? [
        ['follows', list(sources)],
        ['may be seen by', list(readers)],
      ]
    : [['may see', list(sources)]];
  return section(`Memory: ${sliceText(slice)}`, table(rows));
}

export function explanationLines(
  { position, loop, state, memory }: Explanation,
  inputs: readonly NamedInput[],
): string[] {
  const inputRows = inputs.map(({ index, role, node }) => [index, role, node.label]);
  return [
    ...indented([
      ...positionLines(position),
      ...(loop ? [oneLine(`${loop.isInside ? 'in' : 'leaves'} ${loop.title}, at depth ${loop.depth}`)] : []),
    ]),
    ...(inputs.length > 0 ? section('Inputs', table(inputRows)) : []),
    ...(state ? stateLines(state) : []),
    ...(memory ? memoryLines(memory) : []),
  ];
}
