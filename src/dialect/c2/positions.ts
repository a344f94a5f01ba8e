import type { NodeRow, Phase } from '../../model/phase.ts';
import type { Frame } from '../positions.ts';

const FRAME = /(?<!\S)(\S+) @ bci:(-?\d+)(?: \(line (-?\d+)\))?/g;

/** A node's Java position, innermost frame first. It is empty for a node that has none. */
export function framesOf(phase: Phase, row: NodeRow): Frame[] {
  const frames = [...(phase.property(row, 'jvms') ?? '').matchAll(FRAME)];
  if (frames.length > 0)
    return frames.map(([, method, bci, line]) => ({ method, bci: Number(bci), line: lineOf(line) }));
  const lines = (phase.property(row, 'line') ?? '').trim().split(/\s+/);
  const bcis = phase.property(row, 'bci')?.match(/-?\d+/g) ?? [];
  return bcis.map((bci, depth) => ({ method: null, bci: Number(bci), line: lineOf(lines[depth]) }));
}

function lineOf(text: string | undefined): number | null {
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : null;
}
