import { categoryOf, type Category } from '../dialect/c2/category.ts';
import { controlGraphOf } from '../dialect/c2/control.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { linksOf, type Link } from './links.ts';

export interface Expansion {
  readonly direction: 'inputs' | 'users' | 'both';
  /** How many edges away; may be Infinity. */
  readonly depth: number;
  readonly along: 'all' | 'control' | 'memory' | 'data';
}

/**
 * Some nodes and those around them, nearest first. Root joins every exit to every constant, so a walk may start or end
 * at Root but does not pass through it.
 */
export function expand(phase: Phase, ids: readonly NodeId[], expansion: Expansion): NodeId[] {
  const starts = ids.map((id) => phase.rowOf(id)).filter((row) => row !== undefined);
  return [...walk(phase, starts, expansion)].map((row) => phase.ids[row]);
}

/** The nodes on the paths from either of two nodes to the other, with both ends; none if there is no path. */
export function pathsBetween(phase: Phase, a: NodeId, b: NodeId): NodeId[] {
  const [first, second] = [phase.rowOf(a), phase.rowOf(b)];
  if (first === undefined || second === undefined) return [];
  const onPaths = new Set([...rowsBetween(phase, first, second), ...rowsBetween(phase, second, first)]);
  return phase.rows.filter((row) => onPaths.has(row)).map((row) => phase.ids[row]);
}

function rowsBetween(phase: Phase, from: NodeRow, to: NodeRow): NodeRow[] {
  const after = walk(phase, [from], { direction: 'users', depth: Infinity, along: 'all' }, to);
  if (!after.has(to)) return [];
  const before = walk(phase, [to], { direction: 'inputs', depth: Infinity, along: 'all' }, from);
  return [...after].filter((row) => before.has(row) && (row === from || row === to || !isRoot(phase, row)));
}

function walk(phase: Phase, starts: readonly NodeRow[], expansion: Expansion, goal?: NodeRow): Set<NodeRow> {
  const { incoming, outgoing } = linksOf(phase);
  const { direction, depth, along } = expansion;
  const reached = new Set(starts);
  let front = [...reached].filter((row) => row !== goal);
  for (let distance = 0; distance < depth && front.length > 0; distance++) {
    const next: NodeRow[] = [];
    const follow = (link: Link, row: NodeRow): void => {
      if (reached.has(row) || (along !== 'all' && !carries(phase, link, along))) return;
      reached.add(row);
      if (row !== goal && !isRoot(phase, row)) next.push(row);
    };
    for (const row of front) {
      if (direction !== 'users') for (const link of incoming[row]) follow(link, link.from);
      if (direction !== 'inputs') for (const link of outgoing[row]) follow(link, link.to);
    }
    front = next;
  }
  return reached;
}

/** An edge carries what its source defines; out of a call or Start, what the projection at its end picks. */
function carries(phase: Phase, { from, to, edge }: Link, kind: Category): boolean {
  if (kind === 'control') {
    return controlGraphOf(phase).successors[from].some(({ user, index }) => user === to && index === edge.index);
  }
  const source = categoryOf(phase, from);
  return !isRoot(phase, to) && (source === 'mixed' ? categoryOf(phase, to) : source) === kind;
}

function isRoot(phase: Phase, row: NodeRow): boolean {
  return phase.opcode(row) === 'Root';
}
