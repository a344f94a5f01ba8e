import { plainBlock, withUnreached } from '../../graph/blocks.ts';
import { scheduleEarly, scheduleLate, UNREACHED, type MotionRules } from '../../graph/code-motion.ts';
import { DominatorTree } from '../../graph/dominators.ts';
import { postorder } from '../../graph/postorder.ts';
import { perPhase, type Block, type NodeId, type NodeRow, type Phase } from '../../model/phase.ts';
import type { FullSchedule, Schedule } from '../control-flow.ts';
import { controlGraphOf, ownerOf, pathOfValue } from './control.ts';
import { frequencyOf } from './flow.ts';
import { isFixed, isGuard, isIr, kindsOf } from './kinds.ts';
import { edgeInto, portOf } from './ports.ts';

/** Blocks by number, with the nodes whose place is known. */
interface Skeleton {
  readonly names: readonly string[];
  readonly members: readonly (readonly NodeRow[])[];
  readonly successors: readonly (readonly number[])[];
}

/** Graal dumps its latest schedule, which a phase may have outdated by adding or removing control flow. */
const hasCurrentBlocks = perPhase((phase): boolean => {
  if (phase.blocks.length === 0 || !isIr(phase)) return phase.blocks.length > 0;
  const own = knownBlocksOf(ownSkeletonOf(phase));
  const { members } = formBlocks(phase);
  const isOneBlock = (rows: readonly NodeRow[]): boolean =>
    rows.every((row) => own.has(row) && own.get(row) === own.get(rows[0]));
  return members.length === phase.blocks.length && members.every(isOneBlock);
});

/** The dump's own blocks; where it has none that are current, or with `estimate`, blocks that hold each node once. */
export function blocksOf(phase: Phase, options: { readonly estimate?: boolean } = {}): Schedule {
  const estimated = options.estimate === true || !hasCurrentBlocks(phase);
  return { blocks: estimated ? estimatedBlocksOf(phase) : listedBlocksOf(phase), estimated };
}

/** Like `blocksOf`, but every node is in exactly one block, as a drawing needs. */
export const blocksOfAllNodes = perPhase((phase): FullSchedule => {
  if (!hasCurrentBlocks(phase)) return { ...blocksOf(phase), unscheduled: new Set() };
  const listed = new Set(phase.blocks.flatMap(({ nodes }) => nodes));
  const unscheduled = new Set(phase.ids.filter((id) => !listed.has(id)));
  return { blocks: complete(phase, ownSkeletonOf(phase)), estimated: false, unscheduled };
});

/** By row: the first of the blocks of `blocksOfAllNodes` that has all of a node's inputs. The phase must have a start. */
export const earliestBlocksOf = perPhase((phase) => {
  const skeleton = hasCurrentBlocks(phase) ? ownSkeletonOf(phase) : formBlocks(phase);
  return scheduleEarly(phase, motionRulesOf(phase, skeleton)).earliest;
});

export function blockFrequency(phase: Phase, { nodes }: Block): number | undefined {
  for (const id of nodes) {
    const row = phase.rowOf(id);
    if (row !== undefined && isFixed(phase, row)) return frequencyOf(phase, row);
  }
  return undefined;
}

/** Graal lists a block's phis last, so even its own blocks are put in order. */
const listedBlocksOf = perPhase((phase): readonly Block[] => {
  const { blocks, unscheduled } = blocksOfAllNodes(phase);
  return phase.blocks.map((block, at) => ({ ...block, nodes: blocks[at].nodes.filter((id) => !unscheduled.has(id)) }));
});

const estimatedBlocksOf = perPhase((phase): readonly Block[] => {
  if (!isIr(phase)) return phase.size === 0 ? [] : [plainBlock('0', phase.ids, [])];
  return complete(phase, formBlocks(phase));
});

function ownSkeletonOf(phase: Phase): Skeleton {
  const numbers = new Map(phase.blocks.map(({ name }, block) => [name, block]));
  return {
    names: phase.blocks.map(({ name }) => name),
    members: phase.blocks.map(({ nodes }) => nodes.flatMap((id) => phase.rowOf(id) ?? [])),
    successors: phase.blocks.map(({ successors }) => successors.flatMap((name) => numbers.get(name) ?? [])),
  };
}

/** Follows control from the start. As in Graal, each begin node opens a block. They are numbered in reverse postorder. */
function formBlocks(phase: Phase): Skeleton {
  const { start, successors } = controlGraphOf(phase);
  const kinds = kindsOf(phase);
  const next = (row: NodeRow): NodeRow[] => successors[row].map(({ user }) => user);
  const order = postorder(phase.size, start === undefined ? [] : [start], (row) => next(row).reverse()).reverse();
  const members: NodeRow[][] = [];
  const blockOf = new Int32Array(phase.size);
  order.forEach((row, at) => {
    const continues = at > 0 && next(order[at - 1]).length === 1 && next(order[at - 1])[0] === row;
    if (!continues || kinds[row] === 'begin' || kinds[row] === 'merge') members.push([]);
    members[members.length - 1].push(row);
    blockOf[row] = members.length - 1;
  });
  return {
    names: members.map((_, block) => String(block)),
    members,
    successors: members.map((rows) => next(rows[rows.length - 1]).map((row) => blockOf[row])),
  };
}

/** Finds a place for each node that the skeleton lacks. */
function complete(phase: Phase, skeleton: Skeleton): Block[] {
  const { names, members, successors } = skeleton;
  if (members.length === 0) return withUnreached([], phase.ids);
  const known = knownBlocksOf(skeleton);
  const rules = motionRulesOf(phase, skeleton);
  const placed = scheduleLate(phase, rules, scheduleEarly(phase, rules));
  for (const [row, block] of known) placed[row] = block;

  const nodes = names.map((): NodeId[] => []);
  const unreached: NodeId[] = [];
  for (const row of inOrder(phase, [...known.keys()], placed)) (nodes[placed[row]] ?? unreached).push(phase.ids[row]);
  const namesAfter = (block: number): string[] => successors[block].map((successor) => names[successor]);
  return withUnreached(
    names.map((name, block) => plainBlock(name, nodes[block], namesAfter(block))),
    unreached,
  );
}

function knownBlocksOf({ members }: Skeleton): Map<NodeRow, number> {
  const known = new Map<NodeRow, number>();
  members.forEach((rows, block) => rows.forEach((row) => known.has(row) || known.set(row, block)));
  return known;
}

function motionRulesOf(phase: Phase, skeleton: Skeleton): MotionRules {
  const known = knownBlocksOf(skeleton);
  const dominators = new DominatorTree(skeleton.successors);
  const reachedBlockOf = (row: NodeRow): number => {
    const block = known.get(row);
    return block !== undefined && dominators.depth(block) >= 0 ? block : UNREACHED;
  };
  return {
    dominators,
    fixedBlockOf(row) {
      const anchor = known.has(row) || isFixed(phase, row) ? row : ownerOf(phase, row);
      return anchor === null ? undefined : reachedBlockOf(anchor);
    },
    isPinned: (row) => isGuard(phase, row) || phase.opcode(row) === 'Parameter',
    predecessorOf({ user, index }) {
      const edge = edgeInto(phase, user, index);
      const end = edge && portOf(edge).name === 'values' ? pathOfValue(phase, user, portOf(edge).item) : null;
      return end === null ? undefined : reachedBlockOf(end);
    },
  };
}

/** Every node: in each block its begin node first, then its phis, then definitions before uses, and its end last. */
function inOrder(phase: Phase, known: readonly NodeRow[], placed: Int32Array): NodeRow[] {
  const kinds = kindsOf(phase);
  const opens = (row: NodeRow): boolean => kinds[row] === 'begin' || kinds[row] === 'merge';
  const closes = (row: NodeRow): boolean => isFixed(phase, row) && !opens(row) && kinds[row] !== 'fixed';
  const isOwned = (row: NodeRow): boolean => ownerOf(phase, row) !== null;
  const all = [...known, ...phase.rows];
  const starts = [...all.filter(opens), ...all.filter(isOwned), ...all.filter((row) => !closes(row)), ...all];
  const needs = (row: NodeRow): (NodeRow | null)[] =>
    opens(row) || isOwned(row)
      ? []
      : phase.inputs(row).filter((input, index) => {
          if (input === null || placed[input] !== placed[row] || closes(input)) return false;
          const edge = edgeInto(phase, row, index);
          return !edge || portOf(edge).name !== 'stateAfter';
        });
  return postorder(phase.size, starts, needs);
}
