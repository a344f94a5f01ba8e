import type { Category } from '../dialect/category.ts';
import type { Dialect } from '../dialect/dialect.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { resolvedEdgesOf, type ResolvedEdge } from '../graph/resolved-edges.ts';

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
export function expand(dialect: Dialect, phase: Phase, ids: readonly NodeId[], expansion: Expansion): NodeId[] {
  const starts = ids.map((id) => phase.rowOf(id)).filter((row) => row !== undefined);
  return [...walk(dialect, phase, starts, expansion)].map((row) => phase.ids[row]);
}

/** The nodes on the paths from either of two nodes to the other, with both ends; none if there is no path. */
export function pathsBetween(dialect: Dialect, phase: Phase, a: NodeId, b: NodeId): NodeId[] {
  const first = phase.rowOf(a);
  const second = phase.rowOf(b);
  if (first === undefined || second === undefined) return [];
  const onPaths = new Set([
    ...rowsBetween(dialect, phase, first, second),
    ...rowsBetween(dialect, phase, second, first),
  ]);
  return phase.rows.filter((row) => onPaths.has(row)).map((row) => phase.ids[row]);
}

function rowsBetween(dialect: Dialect, phase: Phase, from: NodeRow, to: NodeRow): NodeRow[] {
  const after = walk(dialect, phase, [from], { direction: 'users', depth: Infinity, along: 'all' }, to);
  if (!after.has(to)) return [];
  const before = walk(dialect, phase, [to], { direction: 'inputs', depth: Infinity, along: 'all' }, from);
  return [...after].filter(
    (row) => before.has(row) && (row === from || row === to || !dialect.controlFlow.isRoot(phase, row)),
  );
}

function walk(
  dialect: Dialect,
  phase: Phase,
  starts: readonly NodeRow[],
  expansion: Expansion,
  goal?: NodeRow,
): Set<NodeRow> {
  const { incoming, outgoing } = resolvedEdgesOf(phase);
  const { direction, depth, along } = expansion;
  const reached = new Set(starts);
  let front = [...reached].filter((row) => row !== goal);
  for (let distance = 0; distance < depth && front.length > 0; distance++) {
    const next: NodeRow[] = [];
    const follow = (resolved: ResolvedEdge, row: NodeRow): void => {
      if (reached.has(row) || (along !== 'all' && !carries(dialect, phase, resolved, along))) return;
      reached.add(row);
      if (row !== goal && !dialect.controlFlow.isRoot(phase, row)) next.push(row);
    };
    for (const row of front) {
      if (direction !== 'users') for (const resolved of incoming[row]) follow(resolved, resolved.from);
      if (direction !== 'inputs') for (const resolved of outgoing[row]) follow(resolved, resolved.to);
    }
    front = next;
  }
  return reached;
}

/** An edge carries what its source defines; out of a call or Start, what the projection at its end picks. */
function carries(dialect: Dialect, phase: Phase, { from, to, edge }: ResolvedEdge, kind: Category): boolean {
  if (dialect.edgeCategoryOf) return dialect.edgeCategoryOf(edge) === kind;
  if (kind === 'control') {
    return dialect.controlFlow.successorsOf(phase, from).some(({ user, index }) => user === to && index === edge.index);
  }
  const source = dialect.categoryOf(phase, from);
  return (
    !dialect.controlFlow.isRoot(phase, to) && (source === 'mixed' ? dialect.categoryOf(phase, to) : source) === kind
  );
}
