// A dump does not say why C2 left a loop scalar. This finds the usual causes that the loop's own nodes show.
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { classCountText } from '../../loop-text.ts';
import type { Loop, VectorObstacle } from '../../loops.ts';
import { controlGraphOf, idealOpcodeOf, isPhi, isProjection } from '../control.ts';
import { nodeClasses } from '../node-classes.ts';
import { isMachineNode, isMemory, originalValue } from '../values.ts';

/** The phases between the last loop optimization and matching, by their titles in XML and in node text. */
const AFTER_LOOP_OPTIMIZATIONS =
  /after.loop.opt|macro.expan|barrier.expan|optimize.finished|before.matching|print_ideal/i;
/** A chain of only one of these is a reduction, or a counter, and its steps may run in any order. */
const REDUCIBLE = /^(Add|Mul|And|Or|Xor|Min|Max)[ILFD]$/;
const BLOCKING_CLASSES = ['call', 'allocation', 'lock', 'range-check'] as const;
const MOST_OPERATIONS_NAMED = 6;

/**
 * Null where the question does not arise: C2 has not yet tried, or the loop has vectors, has inner loops, or is a pre or
 * post loop, which is scalar by design.
 */
export function vectorObstaclesOf(phase: Phase, loop: Loop): VectorObstacle[] | null {
  if (loop.counts.vectors > 0 || loop.children.length > 0 || loop.role === 'pre' || loop.role === 'post') return null;
  const isMatched = loop.ownNodes.some((row) => isMachineNode(phase, row));
  if (!isMatched && !AFTER_LOOP_OPTIMIZATIONS.test(phase.name)) return null;
  const held = BLOCKING_CLASSES.flatMap((kind): VectorObstacle[] => {
    const rows = loop.ownNodes.filter((row) => nodeClasses.classesOf(phase, row).includes(kind));
    return rows.length > 0 ? [{ kind, row: rows[0], text: `it holds ${classCountText(kind, rows.length)}` }] : [];
  });
  if (loop.kind !== 'counted') return [{ kind: 'not-counted', row: loop.head, text: 'it is not counted' }, ...held];
  // Calls, allocations and locks bring branches and values of their own, which say nothing more.
  if (held.some(({ kind }) => kind !== 'range-check')) return held;
  return [...held, ...otherBranches(phase, loop), ...carriedValue(phase, loop)];
}

function otherBranches(phase: Phase, loop: Loop): VectorObstacle[] {
  const { roles } = controlGraphOf(phase);
  const row = loop.ownNodes.find(
    (node) =>
      roles[node] === 'branch' &&
      idealOpcodeOf(phase, node) !== 'CountedLoopEnd' &&
      !nodeClasses.classesOf(phase, node).includes('range-check'),
  );
  return row === undefined ? [] : [{ kind: 'branch', row, text: 'it branches inside its body' }];
}

/** The first phi of the head whose next value comes from itself by anything but a reduction. */
function carriedValue(phase: Phase, loop: Loop): VectorObstacle[] {
  const body = new Set(loop.ownNodes);
  const phis = phase
    .uses(loop.head)
    .flatMap(({ user, index }) => (index === 0 && isPhi(phase, user) && !isMemory(phase, user) ? user : []));
  for (const phi of phis) body.delete(phi);
  for (const phi of phis) {
    const steps = cycleThrough(phase, phi, body).filter((row) => isOperation(phase, row));
    const operations = [...new Set(steps.map((row) => idealOpcodeOf(phase, row)))].sort();
    if (operations.length === 0 || (operations.length === 1 && REDUCIBLE.test(operations[0]))) continue;
    // Node text may not tell what a machine instruction does.
    if (operations.some((operation) => !/^[A-Z]/.test(operation))) continue;
    const named = operations.slice(0, MOST_OPERATIONS_NAMED).join(', ');
    const more = operations.length > MOST_OPERATIONS_NAMED ? ' and others' : '';
    const text = `each iteration needs a value from the one before it, through ${named}${more}`;
    return [{ kind: 'carried-value', row: phi, text }];
  }
  return [];
}

/** The values of the body that depend on a phi, and on which the phi depends in turn. */
function cycleThrough(phase: Phase, phi: NodeRow, body: ReadonlySet<NodeRow>): NodeRow[] {
  const { roles } = controlGraphOf(phase);
  const reach = (next: (row: NodeRow) => readonly (NodeRow | null)[]): Set<NodeRow> => {
    const found = new Set([phi]);
    for (const row of found) {
      for (const other of next(row))
        if (other !== null && body.has(other) && roles[other] === null && !isMemory(phase, other)) found.add(other);
    }
    return found;
  };
  const below = reach((row) => phase.uses(row).map(({ user }) => user));
  return [...reach((row) => phase.inputs(row))].filter((row) => below.has(row));
}

function isOperation(phase: Phase, row: NodeRow): boolean {
  return !isPhi(phase, row) && !isProjection(phase, row) && originalValue(phase, row) === row;
}
