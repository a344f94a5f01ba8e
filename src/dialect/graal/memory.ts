import { perPhase, type NodeRow, type Phase } from '../../model/phase.ts';
import type { MemoryFlow, MemoryWalk } from '../memory.ts';
import { controlGraphOf } from './control.ts';
import { isCall, isFixed, LOAD, STORE } from './kinds.ts';
import { inputOn, inputsOn } from './ports.ts';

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
  const last = inputOn(phase, row, 'lastLocationAccess');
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
  const location = locationOf(phase, store) ?? ANY;
  const mayRead = (row: NodeRow): boolean =>
    location === ANY || [ANY, location].includes(locationOf(phase, row) ?? ANY);
  const loads = phase.rows.filter((row) => isLoad(phase, row) && mayRead(row));
  return { ends: loads.filter((load) => sourcesOf(phase, load).ends.includes(store)), passed: [] };
}

export const memory: MemoryFlow = {
  sliceOf: (phase, row) =>
    isLoad(phase, row) || isStore(phase, row) ? { index: null, name: locationOf(phase, row) ?? null } : undefined,
  sourcesOf,
  readersOf,
};
