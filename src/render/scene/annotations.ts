import type { Diagram, DiagramBlock, Figure } from '../../diagram/diagram.ts';
import type { Paint } from '../../dialect/filters.ts';
import type { Edge, NodeId, Phase } from '../../model/phase.ts';
import { oneLine, percent } from '../../model/text.ts';
import type { Change, Style } from './scene.ts';

/** What a comparison says of the things in a diagram. */
export interface Changes {
  node(id: NodeId): readonly Change[];
  edge(edge: Edge): Change | undefined;
  block(name: string): Change | undefined;
  blockEdge(from: string, to: string): Change | undefined;
}

/** What a user has put on a node. */
export interface Mark {
  readonly color?: `#${string}`;
  readonly note?: string;
}

/** What is laid over a diagram. */
export interface Annotations {
  readonly changes?: Changes;
  readonly marks?: ReadonlyMap<NodeId, Mark>;
  /** The real phase whose loops, methods and calls are to be named from afar. */
  readonly landmarks?: Phase;
}

const LONGEST_NOTE = 48;

export function nodeStyle(id: NodeId, paint: Paint, host: Figure, { changes, marks }: Annotations): Style {
  const warning = id === host.id && host.warning !== undefined;
  return { paint: marks?.get(id)?.color ?? paint, faint: host.faint, changes: changes?.node(id), warning };
}

/** The `changes` of a style, for a thing that has at most one. */
export function changesOf(changes: Changes | undefined, change: Change | undefined): Change[] | undefined {
  return changes && (change ? [change] : []);
}

/** A figure's small lines, with the notes on it and on the nodes that are folded into it. */
export function detailsOf(figure: Figure, { marks }: Annotations): readonly string[] {
  if (!marks?.size) return figure.details;
  const folded = [...figure.inputs, ...figure.outputs].flatMap((slot) => slot.folded?.id ?? []);
  const notes = [...new Set([figure.id, ...folded])].flatMap((id) => oneLine(marks.get(id)?.note ?? '') || []);
  return [
    ...figure.details,
    ...notes.map((note) => `✎ ${note.length > LONGEST_NOTE ? `${note.slice(0, LONGEST_NOTE)}…` : note}`),
  ];
}

export function blockTitle({ name }: DiagramBlock): string {
  return oneLine(/^\d/.test(name) ? `B${name}` : name);
}

export function blockSubtitle({ frequency, samples }: DiagramBlock, { blocksEstimated }: Diagram): string {
  const origin = frequency !== undefined ? `freq ${frequencyText(frequency)}` : blocksEstimated && 'estimated';
  return [origin, samples && `≈${percent(samples.percent)} of samples`].filter(Boolean).join(' · ');
}

export function frequencyText(frequency: number): string {
  if (frequency >= 100) return frequency.toFixed(0);
  return frequency > 0 && frequency < 0.001 ? frequency.toExponential(0) : String(Number(frequency.toPrecision(3)));
}
