import { type NodeRow, type Phase, perPhase } from '../../model/phase.ts';
import type { Frame } from '../positions.ts';

const FRAME = /(?<!\S)(\S+) @ bci:(-?\d+)(?: \(line (-?\d+)\))?/g;

/** Many nodes have the same `jvms`, which is then parsed once. */
const framesByTextOf = perPhase(() => new Map<string, readonly Frame[]>());

/** A node's Java position, innermost frame first. It is empty for a node that has none. */
export function framesOf(phase: Phase, row: NodeRow): readonly Frame[] {
  const text = phase.property(row, 'jvms') ?? '';
  const known = framesByTextOf(phase);
  const frames = known.get(text) ?? parseFrames(text);
  known.set(text, frames);
  if (frames.length > 0) return frames;
  const lines = (phase.property(row, 'line') ?? '').trim().split(/\s+/);
  const bcis = phase.property(row, 'bci')?.match(/-?\d+/g) ?? [];
  // JDK 11 and 17 print only one line, which is that of the outermost frame.
  const unlisted = lines.length === 1 ? bcis.length - 1 : 0;
  return bcis.map((bci, depth) => ({ method: null, bci: Number(bci), line: lineOf(lines[depth - unlisted]) }));
}

/** The frames in a text such as `HashMap::hash @ bci:9 (line 338) HashMap::get @ bci:2 (line 564)`. */
export function parseFrames(text: string): Frame[] {
  return [...text.matchAll(FRAME)].map(([, method, bci, line]) => ({ method, bci: Number(bci), line: lineOf(line) }));
}

function lineOf(text: string | undefined): number | null {
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : null;
}
