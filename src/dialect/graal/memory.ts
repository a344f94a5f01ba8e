import { groupBy } from '../../graph/pairing.ts';
import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import type { MemoryFlow, MemoryWalk } from '../memory.ts';
import { controlGraphOf, ownerOf } from './control.ts';
import { isCall, isFixed, LOAD, STORE } from './kinds.ts';
import { inputOn, inputsOn, portOf } from './ports.ts';

const ANY = 'ANY_LOCATION';

const isLoad = (phase: Phase, row: NodeRow): boolean => LOAD.test(phase.opcode(row));
const isStore = (phase: Phase, row: NodeRow): boolean => STORE.test(phase.opcode(row));

/** Graal's name for a part of memory, such as `HashMap.modCount` or `Array: int`. Before lowering it is implied. */
function locationOf(phase: Phase, row: NodeRow): string | undefined {
  const element = phase.property(row, 'elementKind');
  return (
    phase.property(row, 'location') ??
    phase.property(row, 'locationIdentity') ??
    phase.property(row, 'field')?.split('.').slice(-2).join('.') ??
    (element && `Array: ${element === 'Object' ? element : element.toLowerCase()}`) ??
    (phase.opcode(row) === 'ArrayLength' ? '[].length' : undefined)
  );
}

const predecessorsOf = perPhase((phase) => {
  const predecessors = phase.rows.map((): NodeRow[] => []);
  controlGraphOf(phase).successors.forEach((uses, row) =>
    uses.forEach(({ user }) => predecessors[user].push(row as NodeRow)),
  );
  return predecessors;
});

function mayWrite(phase: Phase, row: NodeRow, location: string): boolean {
  if (row === controlGraphOf(phase).start || isCall(phase, row)) return true;
  if (/^Monitor(Enter|Exit)$/.test(phase.opcode(row))) return true;
  const killed =
    phase.property(row, 'killedLocationIdentity') ?? (isStore(phase, row) ? (locationOf(phase, row) ?? ANY) : 'null');
  return killed !== 'null' && killed !== 'NO_LOCATION' && (killed === ANY || location === ANY || killed === location);
}

/** Memory edges exist only between Graal's floating of reads and its fixing of them. Otherwise control gives the order. */
function sourcesOf(phase: Phase, row: NodeRow): MemoryWalk {
  const last = lastAccessOf(phase, row);
  const location = locationOf(phase, row) ?? ANY;
  const before = (node: NodeRow): readonly (NodeRow | null)[] | undefined => {
    if (last === null) return mayWrite(phase, node, location) ? undefined : predecessorsOf(phase)[node];
    return isFixed(phase, node) ? undefined : [...inputsOn(phase, node, 'values'), ...inputsOn(phase, node, 'value')];
  };
  const ends: NodeRow[] = [];
  const passed: NodeRow[] = [];
  const seen = new Set(last === null ? predecessorsOf(phase)[row] : [last]);
  for (const node of seen) {
    const earlier = before(node);
    if (!earlier) ends.push(node);
    else if (last !== null) passed.push(node);
    for (const next of earlier ?? []) if (next !== null) seen.add(next);
  }
  return { ends, passed };
}

function readersOf(phase: Phase, store: NodeRow): MemoryWalk {
  const loads = phase.rows.filter((row) => isLoad(phase, row));
  const byEdge = reach(store, (row) =>
    row === store || ownerOf(phase, row) !== null ? memoryUsersOf(phase, row) : [],
  );
  const ends = loads.filter((load) => byEdge.has(load));
  const byLocation = groupBy(loads, (load) =>
    lastAccessOf(phase, load) === null ? (locationOf(phase, load) ?? ANY) : undefined,
  );
  const { successors } = controlGraphOf(phase);
  for (const [location, candidates] of byLocation) {
    if (!mayWrite(phase, store, location)) continue;
    const passes = (row: NodeRow): boolean => row === store || !mayWrite(phase, row, location);
    const byControl = reach(store, (row) => (passes(row) ? successors[row].map(({ user }) => user) : []));
    for (const load of candidates) if (byControl.has(load)) ends.push(load);
  }
  return { ends, passed: [...byEdge].filter((row) => ownerOf(phase, row) !== null) };
}

function lastAccessOf(phase: Phase, row: NodeRow): NodeRow | null {
  return inputOn(phase, row, 'lastLocationAccess');
}

function memoryUsersOf(phase: Phase, row: NodeRow): NodeRow[] {
  return resolvedEdgesOf(phase).outgoing[row].flatMap(({ to, edge }) => (portOf(edge).type === 'Memory' ? [to] : []));
}

function reach(start: NodeRow, next: (row: NodeRow) => readonly NodeRow[]): Set<NodeRow> {
  const reached = new Set([start]);
  for (const row of reached) for (const other of next(row)) reached.add(other);
  return reached;
}

export const memory: MemoryFlow = {
  sliceOf: (phase, row) =>
    isLoad(phase, row) || isStore(phase, row) ? { index: null, name: locationOf(phase, row) ?? null } : undefined,
  sourcesOf,
  readersOf,
};
