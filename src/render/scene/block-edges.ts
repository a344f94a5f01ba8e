import { postorder } from '../../graph/postorder.ts';
import type { Diagram } from '../../diagram/diagram.ts';
import type { LayoutEdge } from '../../layout/graph.ts';
import type { NodeId, NodeRow } from '../../model/phase.ts';
import { placePorts, type PortRow } from './ports.ts';
import { straightRuns } from './runs.ts';

type Jump = Pick<LayoutEdge, 'from' | 'to' | 'back' | 'spine'>;

/** The edges of the CFG view, between blocks of these widths. Each straight run passes through its blocks' middles. */
export function blockEdgesOf(diagram: Diagram, widths: readonly number[]): LayoutEdge[] {
  const { jumps, exitsFirst } = jumpsOf(diagram);
  const runs = straightRuns(widths.length, jumps);
  const leaving = orderExits(jumps, runs, exitsFirst);
  const entering = orderEntries(jumps, leaving);
  const fromX = new Float64Array(jumps.length);
  const toX = new Float64Array(jumps.length);
  const sideOf = (edges: readonly number[]): PortRow => {
    const through = edges.findIndex((edge) => runs.has(edge));
    return { widths: edges.map(() => 0), through: through < 0 ? undefined : through };
  };
  widths.forEach((width, block) => {
    const { inputs, outputs } = placePorts(sideOf(entering[block]), sideOf(leaving[block]), width, 1 / 2);
    entering[block].forEach((edge, port) => (toX[edge] = inputs[port]));
    leaving[block].forEach((edge, port) => (fromX[edge] = outputs[port]));
  });
  return jumps.map((jump, edge) => ({ ...jump, fromX: fromX[edge], toX: toX[edge], straight: runs.has(edge) }));
}

function jumpsOf(diagram: Diagram): { jumps: Jump[]; exitsFirst: readonly number[] } {
  const { blocks } = diagram;
  // C2 leads every exit back to Root's block. Those edges say nothing, and are left out.
  const startsAtRoot = holdsOnlyRoot(diagram);
  const successors = blocks.map((block) => [...new Set(block.successors)].filter((to) => to !== 0 || !startsAtRoot));
  const entriesFirst = [...blocks.keys()].sort((one, other) => blocks[one].rank - blocks[other].rank);
  const exitsFirst = postorder(blocks.length, entriesFirst, (block) => successors[block]);
  const finished = new Int32Array(blocks.length);
  exitsFirst.forEach((block, rank) => (finished[block] = rank));
  const isLikely = onLikeliestWay(diagram);
  isLikely[0] ||= startsAtRoot;
  const jumps = successors.flatMap((targets, from) => {
    const onward = targets.filter((to) => isLikely[from] && isLikely[to] && finished[to] < finished[from]);
    const [next] = onward.sort((a, b) => finished[b] - finished[a]);
    return targets.map((to): Jump => ({ from, to, back: finished[to] >= finished[from], spine: to === next ? 2 : 1 }));
  });
  return { jumps, exitsFirst };
}

function holdsOnlyRoot({ blocks, figures, phase, dialect }: Diagram): boolean {
  // The constant that marks dead inputs hangs from the root, and may share its block.
  const isRootConstant = (row: NodeRow): boolean =>
    dialect.comparison.constantOf(phase, row) !== undefined && dialect.categoryOf(phase, row) === 'other';
  return (blocks.at(0)?.figures ?? []).every((figure) => {
    const row = phase.rowOf(figures[figure].id);
    return row !== undefined && (dialect.controlFlow.isRoot(phase, row) || isRootConstant(row));
  });
}

/** By block: whether it shows a node of the way that the other views draw as their spine. */
function onLikeliestWay({ blocks, figures, phase, dialect }: Diagram): boolean[] {
  const way = new Set<NodeId>();
  for (const edge of phase.edges) if (dialect.controlFlow.spineOf(phase, edge) === 2) way.add(edge.to);
  return blocks.map((block) => block.group?.isLikely ?? block.figures.some((figure) => way.has(figures[figure].id)));
}

/**
 * By block: its edges from left to right. Back edges, and ways that can only end in one, leave to the right of the
 * run, and all others to its left. Ports have no meaning here, so they can be ordered to keep edges from crossing.
 */
function orderExits(jumps: readonly Jump[], runs: ReadonlySet<number>, exitsFirst: readonly number[]): number[][] {
  const leaving = exitsFirst.map((): number[] => []);
  jumps.forEach(({ from }, edge) => leaving[from].push(edge));
  const onlyLoops = new Uint8Array(leaving.length);
  const loops = (edge: number): boolean => jumps[edge].back || onlyLoops[jumps[edge].to] === 1;
  const place = (edge: number): number => (runs.has(edge) ? 1 : jumps[edge].back ? 3 : loops(edge) ? 2 : 0);
  for (const block of exitsFirst) {
    onlyLoops[block] = Number(leaving[block].length > 0 && leaving[block].every(loops));
    leaving[block].sort((a, b) => place(a) - place(b));
  }
  return leaving;
}

/** By block: its edges as a search from left to right meets them, and then the back edges, outermost first. */
function orderEntries(jumps: readonly Jump[], leaving: readonly number[][]): number[][] {
  const entering = leaving.map((): number[] => []);
  const firstEdges = leaving.flat();
  const met = postorder(jumps.length, firstEdges, (edge) => (jumps[edge].back ? [] : leaving[jumps[edge].to]));
  for (const edge of met) if (!jumps[edge].back) entering[jumps[edge].to].push(edge);
  for (const edge of met) if (jumps[edge].back) entering[jumps[edge].to].push(edge);
  return entering;
}
