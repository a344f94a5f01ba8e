import type { LoopEvent } from '../../analysis/loop-history.ts';
import type { BoundLink, LoopDescription } from '../../analysis/loops.ts';
import {
  classCountText,
  loopTitle,
  NO_OBSTACLE_TEXT,
  presentClasses,
  vectorCountText,
} from '../../dialect/loop-text.ts';
import { BASIS_NOTES, type NodePosition } from '../../dialect/phase-positions.ts';
import { describeFrame } from '../../dialect/positions.ts';
import { count, oneLine, percent } from '../../model/text.ts';
import { table } from '../output.ts';

/** A position with its innermost frame first, and a line for each frame. */
export function positionLines({ frames, basis }: NodePosition): string[] {
  if (frames.length === 0) return ['at an unknown position'];
  const note = basis === 'own' ? '' : ` (${BASIS_NOTES[basis]})`;
  return frames.map((frame, depth) =>
    oneLine(depth === 0 ? `at ${describeFrame(frame)}${note}` : `in ${describeFrame(frame)}`),
  );
}

function boundText(bound: BoundLink | null): string {
  return bound?.constant ?? (bound?.node ? `node ${bound.node.label}` : 'unknown');
}

function headline(loop: LoopDescription): string {
  const { kind, role, start, limit, stride } = loop;
  const title = loopTitle(loop, loop.idx) + (role === null ? '' : `, ${kind}`) + (loop.endless ? ', endless' : '');
  const hasCounter = stride !== null || start !== null || kind.endsWith('counted');
  return hasCounter
    ? `${title}: from ${boundText(start)} to ${boundText(limit)}, stride ${stride ?? 'unknown'}`
    : title;
}

function contents({ counts, trapReasons }: LoopDescription): string {
  const reasons = [...trapReasons].map(([reason, amount]) => `${amount} ${reason}`).join(', ');
  const classes = presentClasses(counts).map(
    ({ nodeClass, amount }) => classCountText(nodeClass, amount) + (nodeClass === 'trap' ? ` (${reasons})` : ''),
  );
  return [count(counts.nodes, 'node'), ...classes, ...(counts.rangeChecks === 0 ? ['no range check'] : [])].join(', ');
}

function samplesText(share: NonNullable<LoopDescription['samples']>): string {
  return share.percent === 0 ? 'no samples' : `about ${count(share.samples, 'sample')} (${percent(share.percent)})`;
}

function obstacleLines({ vectorObstacles }: LoopDescription): string[] {
  if (vectorObstacles?.length === 0) return [`not vectorized, and ${NO_OBSTACLE_TEXT}`];
  return (vectorObstacles ?? []).map(
    ({ text, node }, at) =>
      `${at === 0 ? 'not vectorized, probably because' : '  and because'} ${text} (${node.label})`,
  );
}

/** Each loop is indented by its depth. */
export function loopLines(loop: LoopDescription): string[] {
  const vectors = loop.vectors.length > 0 ? [loop.vectors.map(vectorCountText).join(', ')] : [];
  const heat = loop.samples ? [samplesText(loop.samples)] : [];
  const details = [...positionLines(loop.position), ...heat, contents(loop), ...vectors, ...obstacleLines(loop)].map(
    (line) => `    ${line}`,
  );
  return [headline(loop), ...details].map((line) => '  '.repeat(loop.depth - 1) + oneLine(line));
}

export function loopEventLines(events: readonly LoopEvent[]): string[] {
  return table(
    events.map(({ phase, title, text }, at) =>
      events[at - 1]?.phase === phase ? ['', '', text] : [phase, title, text],
    ),
  );
}
