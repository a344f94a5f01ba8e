import { type Edge, type NodeRow, type Phase, perPhase, type Use } from '../../model/phase.ts';
import { controlGraphOf, controlInput, idealOpcodeOf, takesControlAt } from './control.ts';
import { postorder } from '../../graph/postorder.ts';
import { regionOf } from './schedule/place-nodes.ts';

/** Whether the edge runs against the flow: into Root, or around a loop into its head or one of its phis. */
export function isBackEdge(phase: Phase, edge: Edge): boolean {
  const user = phase.rowOf(edge.to);
  if (user === undefined) return false;
  const { roles } = controlGraphOf(phase);
  if (roles[user] === 'root') return true;
  const head = regionOf(phase, user) ?? user;
  const latch = edge.index > 0 && roles[head] === 'region' ? (phase.inputs(head)[edge.index] ?? null) : null;
  return latch !== null && roles[latch] !== null && goesBack(phase, latch, head);
}

/** 0 for an edge that is not control flow, 2 for one on the likeliest way from Start to the exit, else 1. */
export function spineOf(phase: Phase, edge: Edge): 0 | 1 | 2 {
  const from = phase.rowOf(edge.from);
  const to = phase.rowOf(edge.to);
  if (from === undefined || to === undefined) return 0;
  const { roles } = controlGraphOf(phase);
  const role = roles[to];
  if (role === null || roles[from] === null || !takesControlAt(role, edge.index)) return 0;
  if (role === 'root' && roles[from] !== 'end') return 0;
  const onward = likeliestWay(phase).get(from);
  return onward?.user === to && onward.index === edge.index ? 2 : 1;
}

/** The control nodes, each after those that it leads to. Loops are found by search, since a head may be any region. */
const exitsFirst = perPhase((phase) => {
  const { roles, rows, successors } = controlGraphOf(phase);
  const entries = rows.filter((row) => roles[row] === 'root' || roles[row] === 'start');
  const cutOff = rows.filter((row) => {
    const control = controlInput(phase, row);
    return control === null || roles[control] === null;
  });
  const order = postorder(phase.size, [...entries, ...cutOff, ...rows], (row) =>
    successors[row].map(({ user }) => (roles[user] === 'root' ? null : user)),
  );
  const ranks = new Int32Array(phase.size);
  order.forEach((row, rank) => (ranks[row] = rank));
  return { order, ranks };
});

function goesBack(phase: Phase, from: NodeRow, to: NodeRow): boolean {
  const { ranks } = exitsFirst(phase);
  return controlGraphOf(phase).roles[to] === 'root' || ranks[to] >= ranks[from];
}

/** For each node on the way, the edge by which it goes on. */
const likeliestWay = perPhase((phase): ReadonlyMap<NodeRow, Use> => {
  const { root, roles, rows, successors } = controlGraphOf(phase);
  const prospects = prospectsOf(phase);
  const way = new Map<NodeRow, Use>();
  let row = root !== undefined && successors[root].length > 0 ? root : rows.find((row) => roles[row] === 'start');
  while (row !== undefined) {
    const chances = chancesAt(phase, row);
    let best: { use: Use; score: number } | undefined;
    for (const [at, use] of successors[row].entries()) {
      const score = chances[at] * prospects[use.user];
      if (!goesBack(phase, row, use.user) && (!best || score > best.score)) best = { use, score };
    }
    if (best) way.set(row, best.use);
    row = best?.use.user;
  }
  return way;
});

/** What an exit by a trap or an exception is worth next to a return, and a dead end next to that. */
const LESSER = 1e-15;

/** By row: the chance of a return from there on, with no further turn of the loops around it. */
function prospectsOf(phase: Phase): Float64Array {
  const { roles, successors } = controlGraphOf(phase);
  const returns = new Float64Array(phase.size);
  const leaves = new Float64Array(phase.size);
  const isLoopHead = new Uint8Array(phase.size);
  for (const row of exitsFirst(phase).order) {
    const chances = chancesAt(phase, row);
    successors[row].forEach(({ user }, at) => {
      if (roles[user] === 'root') {
        leaves[row] = 1;
        returns[row] = idealOpcodeOf(phase, row) === 'Return' ? 1 : 0;
      } else if (goesBack(phase, row, user)) {
        isLoopHead[user] = 1;
      } else {
        leaves[row] += chances[at] * leaves[user];
        returns[row] += chances[at] * returns[user];
      }
    });
    // A loop is left in the end, however seldom in one turn. Without this the way would go around every hot loop.
    if (isLoopHead[row] && leaves[row] > 0) {
      returns[row] = returns[row] / leaves[row];
      leaves[row] = 1;
    }
  }
  return returns.map((chance, row) => chance + LESSER * (leaves[row] + LESSER));
}

/** The least chance that C2 gives to a way. */
const RARE = 1e-6;

/** The chance of each of a node's successors. */
export function chancesAt(phase: Phase, row: NodeRow): number[] {
  const arms = controlGraphOf(phase).successors[row].map(({ user }) => user);
  if (arms.length < 2) return arms.map(() => 1);
  // Block ordering swaps arms and leaves `P=` as it was, so frequencies come first.
  const frequencies = arms.map((arm) => frequencyAfter(phase, arm));
  const known = frequencies.every(Number.isFinite) && frequencies.some((frequency) => frequency > 0);
  const weights = known ? frequencies : arms.map((arm) => probabilityOf(phase, row, arm));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => Math.max(RARE, weight / total));
}

function frequencyAfter(phase: Phase, arm: NodeRow): number {
  const next = controlGraphOf(phase).successors[arm].at(0);
  return next ? Number.parseFloat(phase.property(next.user, 'frequency') ?? '') : NaN;
}

function probabilityOf(phase: Phase, branch: NodeRow, arm: NodeRow): number {
  const opcode = phase.opcode(arm);
  if (opcode === 'CatchProj') return phase.property(arm, 'dump_spec')?.startsWith('#0') ? 1 : RARE;
  // A parse predicate prints no probability, and its other arm is a trap.
  const usual = phase.opcode(branch).endsWith('ParsePredicate') ? 1 : 0.5;
  const taken = Number(/\bP=([01]\.\d+)/.exec(phase.property(branch, 'dump_spec') ?? '')?.[1] ?? usual);
  return Math.max(RARE, opcode === 'IfFalse' ? 1 - taken : taken);
}
