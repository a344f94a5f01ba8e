import { JVM_STATE_ROLE, type JvmState, type StateSlot } from '../dialect/jvm-state.ts';
import { loopTitle } from '../dialect/loop-text.ts';
import type { MemorySlice } from '../dialect/memory.ts';
import { type NodePosition, positionsIn } from '../dialect/phase-positions.ts';
import type { Frame } from '../dialect/positions.ts';
import { resolvedEdgesOf } from '../graph/resolved-edges.ts';
import { idxOf } from '../model/node-index.ts';
import { isPartial } from '../model/partial-phase.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import type { LoadedPhase, NodeLink } from './loaded-phase.ts';
import type { ShownGraph } from './shown-graph.ts';

/** A slot of a JVM state. It is null where the slot is dead, and a constant's label ends in its value. */
export type SlotLink = NodeLink | null;

export interface FrameLinks extends Frame {
  readonly locals: readonly SlotLink[];
  readonly stack: readonly SlotLink[];
  readonly monitors: readonly { readonly box: SlotLink; readonly object: SlotLink }[];
}

export interface ObjectLinks {
  readonly node: NodeLink;
  readonly className: string | null;
  readonly fields: readonly { readonly name: string | null; readonly index: number | null; readonly node: SlotLink }[];
}

export interface StateLinks {
  /** Outermost first. */
  readonly frames: readonly FrameLinks[];
  readonly objects: readonly ObjectLinks[];
  readonly undecodable: string | null;
}

export interface MemoryLinks {
  readonly slice: MemorySlice;
  readonly sources: readonly NodeLink[];
  /** Null for a node that does not store. */
  readonly readers: readonly NodeLink[] | null;
  /** Whether the phase is only a part of a graph, so that there may be more sources and readers. */
  readonly isPartial: boolean;
}

/** What a node means: what its inputs are, where it is, and the state and the memory that it sees. */
export interface Explanation {
  /** By index. */
  readonly inputRoles: readonly string[];
  readonly position: NodePosition;
  /** The innermost loop around the node, or for a trap the one that branches to it. */
  readonly loop: {
    readonly head: NodeLink;
    readonly title: string;
    readonly depth: number;
    readonly isInside: boolean;
  } | null;
  readonly state: StateLinks | null;
  readonly memory: MemoryLinks | null;
}

export async function explainNode(loaded: LoadedPhase, row: NodeRow): Promise<Explanation> {
  const { phase, dialect, compilation, ref } = loaded;
  const position = (await positionsIn(dialect, compilation, ref.phase)).positionOf(row);
  const state = dialect.jvmStateOf(phase, row, await compilation.readMethod(), position.frames);
  const tree = dialect.loopsOf(phase);
  const loop = tree.countingLoopOf(row);
  const roles = dialect.inputRolesOf?.(phase, row) ?? edgeLabelsOf(phase, row);
  return {
    inputRoles: (state?.undecodable === null ? withSlotNames(loaded, roles, state) : roles).map(oneLine),
    position,
    loop: loop && {
      head: loaded.link(loop.head),
      title: loopTitle(loop, idxOf(phase, loop.head)),
      depth: loop.depth,
      isInside: tree.loopOf(row) !== null,
    },
    state: state ? stateLinks(loaded, state) : null,
    memory: memoryLinks(loaded, row),
  };
}

function edgeLabelsOf(phase: Phase, row: NodeRow): string[] {
  const labels = phase.inputs(row).map(() => 'unknown');
  for (const { edge } of resolvedEdgesOf(phase).incoming[row])
    labels[edge.index] = edge.attributes?.get('label') ?? 'unknown';
  return labels;
}

/** A decoded state names each of its inputs. Any other input that might have been state is a precedence edge. */
function withSlotNames({ phase }: LoadedPhase, roles: readonly string[], { frames, objects }: JvmState): string[] {
  const named = roles.map((role) => (role === JVM_STATE_ROLE ? 'precedence' : role));
  const name = ({ index }: StateSlot, role: string): void => {
    if (index !== null) named[index] = role;
  };
  for (const { method, locals, stack, monitors } of frames) {
    const owner = frames.length > 1 && method !== null ? ` of ${method}` : '';
    locals.forEach((slot, at) => name(slot, `local ${at}${owner}`));
    stack.forEach((slot, at) => name(slot, `stack ${at}${owner}`));
    monitors.forEach(({ box, object }, at) => {
      name(box, `box of monitor ${at}${owner}`);
      name(object, `object of monitor ${at}${owner}`);
    });
  }
  for (const { row, fields } of objects) {
    fields.forEach((field, at) => name(field, `${field.name ?? `field ${at}`} of ${idxOf(phase, row)}`));
  }
  return named;
}

function stateLinks(loaded: LoadedPhase, { frames, objects, undecodable }: JvmState): StateLinks {
  const link = ({ row }: StateSlot): SlotLink => {
    if (row === null) return null;
    const node = loaded.link(row);
    const value = loaded.dialect.constantTextOf(loaded.phase, row);
    return value === undefined ? node : { ...node, label: `${node.label} ${oneLine(value)}` };
  };
  return {
    frames: frames.map(({ locals, stack, monitors, ...frame }) => ({
      ...frame,
      locals: locals.map(link),
      stack: stack.map(link),
      monitors: monitors.map(({ box, object }) => ({ box: link(box), object: link(object) })),
    })),
    objects: objects.map(({ row, className, fields }) => ({
      node: loaded.link(row),
      className,
      fields: fields.map((field) => ({ name: field.name, index: field.index, node: link(field) })),
    })),
    undecodable,
  };
}

function memoryLinks(loaded: LoadedPhase, row: NodeRow): MemoryLinks | null {
  const { phase, dialect } = loaded;
  const slice = dialect.memory.sliceOf(phase, row);
  if (!slice) return null;
  const links = (rows: readonly NodeRow[]): NodeLink[] => rows.map((end) => loaded.link(end));
  const isStore = dialect.classes.classesOf(phase, row).includes('store');
  return {
    slice,
    sources: links(dialect.memory.sourcesOf(phase, row).ends),
    readers: isStore ? links(dialect.memory.readersOf(phase, row).ends) : null,
    isPartial: isPartial(phase),
  };
}

/** The nodes to show for a slice, and those of their neighbours that would only crowd the picture. */
export interface SliceNodes {
  readonly members: readonly NodeRef[];
  readonly unrelated: readonly NodeRef[];
}

/** A load or a store with what it may see and what may see it, and the nodes that join them. */
export async function nodesInSlice(shown: ShownGraph, ref: NodeRef): Promise<SliceNodes> {
  const [loaded, id] = shown.homeOf((await shown.idsOf([ref])).at(0) ?? '');
  const { phase, dialect } = loaded;
  const row = phase.rowOf(id);
  if (row === undefined || !dialect.memory.sliceOf(phase, row)) return { members: [], unrelated: [] };
  const { ends, passed } = dialect.memory.sourcesOf(phase, row);
  const members = new Set([row, ...ends, ...passed]);
  if (dialect.classes.classesOf(phase, row).includes('store')) {
    const forward = dialect.memory.readersOf(phase, row);
    // The walk from a store also passes nodes that lead to no load, such as the memory of each later trap.
    const needed = new Set(forward.ends.flatMap((load) => dialect.memory.sourcesOf(phase, load).passed));
    for (const member of [...forward.ends, ...forward.passed.filter((step) => needed.has(step))]) members.add(member);
  }
  const neighboursOf = (member: NodeRow): NodeRow[] => [
    ...phase.inputs(member).filter((input) => input !== null),
    ...phase.uses(member).map(({ user }) => user),
  ];
  const kept = new Set([...members, ...neighboursOf(row)]);
  const unrelated = new Set([...members].flatMap(neighboursOf).filter((other) => !kept.has(other)));
  const refsOf = (rows: Set<NodeRow>): NodeRef[] => [...rows].map((one) => ({ ...loaded.ref, id: phase.ids[one] }));
  return { members: refsOf(members), unrelated: refsOf(unrelated) };
}
