import type { Figure, Slot } from '../../diagram/diagram.ts';
import { NORMAL, SMALL, textWidth, TINY, widest } from '../font.ts';
import type { Annotations } from './annotations.ts';
import { placePorts, type PortPositions } from './ports.ts';

export const SLOT_HEIGHT = 15;
const SLOT_GAP = 2;
const BADGE_ROOM = 7;
const PADDING = { x: 8, y: 6 };

/** A figure's geometry. Its height includes the rows of slots above and below its body. */
export interface Box extends PortPositions {
  readonly height: number;
  readonly bodyTop: number;
  readonly bodyHeight: number;
}

/** The slots by which a straight run of control flow enters and leaves a figure. */
export interface RunSlots {
  input?: number;
  output?: number;
}

type Folded = NonNullable<Slot['folded']>;

/** A change's badge straddles the left side of a slot, and must cover neither its label nor its neighbour. */
function badgeRoom({ id }: Folded, { changes }: Annotations): number {
  return changes?.node(id).length ? BADGE_ROOM : 0;
}

export function slotWidth(folded: Folded, annotations: Annotations): number {
  return Math.max(SLOT_HEIGHT, textWidth(folded.label, SMALL) + 8) + badgeRoom(folded, annotations);
}

export function labelWidth(label: string): number {
  return textWidth(label, TINY) + 6;
}

/** `portWidth` is the least room for a slot that has no label. With 0, the box is as wide as its text. */
export function measure(
  figure: Figure,
  details: readonly string[],
  { portWidth, input, output }: RunSlots & { portWidth: number },
  annotations: Annotations,
): Box {
  const roomFor = ({ folded, label = '' }: Slot): number =>
    folded
      ? slotWidth(folded, annotations) + SLOT_GAP + 2 * badgeRoom(folded, annotations)
      : Math.max(portWidth, label ? labelWidth(label) : 0);
  const text = Math.max(widest(figure.lines, NORMAL), widest(details, SMALL));
  const top = { widths: figure.inputs.map(roomFor), through: input };
  const bottom = { widths: figure.outputs.map(roomFor), through: output };
  const { width, inputs, outputs } = placePorts(top, bottom, text + 2 * PADDING.x);
  const rowOf = (slots: readonly Slot[]): number =>
    slots.some(({ folded, label }) => folded ?? label) ? SLOT_HEIGHT : 0;
  const bodyTop = rowOf(figure.inputs);
  const bodyHeight = figure.lines.length * NORMAL.lineHeight + details.length * SMALL.lineHeight + 2 * PADDING.y;
  return { width, height: bodyTop + bodyHeight + rowOf(figure.outputs), bodyTop, bodyHeight, inputs, outputs };
}
