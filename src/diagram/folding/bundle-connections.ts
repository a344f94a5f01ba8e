import type { Edge, NodeRow, Phase } from '../../model/phase.ts';
import type { Connection, Diagram, Figure } from '../diagram.ts';
import type { Group } from '../outline/group.ts';

/** The kinds of edge that a closed group has a port for, from left to right. `back` is control that closes a loop. */
export const BUNDLE_KINDS = ['back', 'control', 'memory', 'data'] as const;
type BundleKind = (typeof BUNDLE_KINDS)[number];

/** A cold path that more branches than this lead to is named at each branch, and no lines are drawn to it. */
const MOST_LINES_TO_TAG = 2;

/** Where the figures of a diagram are after folding. Arrays are by the figures before folding. */
export interface FoldedFigures {
  readonly figures: readonly Figure[];
  /** A position in `figures`: the figure itself, or the closed group that holds it. It is -1 if neither is drawn. */
  readonly positionOf: Int32Array;
  readonly homeOf: readonly (Group | null)[];
  readonly closedOf: readonly (Group | null)[];
  /** The phase whose groups these are. For an overlay, it is the later one. */
  readonly phase: Phase;
  /** Whether the graph is cut into sections, so that nearly all boxes are groups and most of them share values. */
  readonly isOverview: boolean;
}

type Bundle = { -readonly [Field in keyof Connection]: Connection[Field] } & { bundle: Edge[] };

/** Leaves out the connections inside closed groups, and joins those of one kind that cross a group's border. */
export function bundleConnections(
  diagram: Diagram,
  folded: FoldedFigures,
  tagOf: (cold: Group) => string,
): Connection[] {
  const { phase, dialect } = diagram;
  const { figures, positionOf, homeOf, closedOf } = folded;
  const entryCounts = new Map<Group | null, number>();
  for (const { from, to, spine } of diagram.connections) {
    if (spine > 0 && homeOf[to] !== homeOf[from]) entryCounts.set(homeOf[to], (entryCounts.get(homeOf[to]) ?? 0) + 1);
  }

  const kept: Connection[] = [];
  const bundles = new Map<string, Bundle>();
  for (const connection of diagram.connections) {
    const from = positionOf[connection.from];
    const to = positionOf[connection.to];
    const source = closedOf[connection.from];
    const target = closedOf[connection.to];
    if (!source && !target) kept.push({ ...connection, from, to });
    if (source === target || source?.kind === 'cold' || connection.style === 'invisible') continue;

    const { edge, spine } = connection;
    const targetHome = homeOf[connection.to];
    const entersColdPath = target !== null && targetHome?.kind === 'cold';
    const isCut = entersColdPath && (entryCounts.get(targetHome) ?? 0) > MOST_LINES_TO_TAG;
    // A trap takes the whole JVM state as inputs, which is most of the edges of a graph and tells little.
    if ((entersColdPath && spine === 0) || (isCut && source && target !== targetHome)) continue;
    if (dialect.controlFlow.isRoot(phase, phase.rowOf(edge.to) as NodeRow)) continue;
    // The groups did not exist in the earlier phase, so its edges between them would show a flow that never was.
    if (source && target && folded.phase !== phase && !hasEdge(folded.phase, edge)) continue;

    const kind = kindOf(diagram, connection);
    const fromSlot = source ? BUNDLE_KINDS.indexOf(kind) : connection.fromSlot;
    const toSlot = !target ? connection.toSlot : target.kind === 'cold' ? 0 : BUNDLE_KINDS.indexOf(kind);
    const key = `${from} ${fromSlot} ${to} ${toSlot} ${isCut}`;
    const known = bundles.get(key);
    if (known) {
      known.bundle.push(edge);
      known.back &&= connection.back;
      if (spine > known.spine) known.spine = spine;
      continue;
    }
    const back = connection.back || (spine === 0 && source !== null && target !== null && source.rank > target.rank);
    const paint = source && connection.paint !== null ? (kind === 'back' ? 'control' : kind) : connection.paint;
    bundles.set(key, {
      ...connection,
      from,
      fromSlot,
      to,
      toSlot,
      back,
      paint,
      bundle: [edge],
      stubLabel: isCut ? tagOf(targetHome) : undefined,
    });
  }

  const all = [...bundles.values()];
  if (!folded.isOverview) return [...kept, ...all];
  // In an overview, values between closed groups are drawn only where control passes from one to the very next.
  const joined = new Set(
    all.flatMap(({ from, to, spine, back }) => (spine > 0 && !back && to === from + 1 ? `${from} ${to}` : [])),
  );
  const isDrawn = ({ from, to, spine }: Connection): boolean =>
    spine > 0 || !figures[from].group || !figures[to].group || joined.has(`${from} ${to}`);
  return [...kept, ...all.filter(isDrawn)];
}

function hasEdge(phase: Phase, { from, to, index }: Edge): boolean {
  const user = phase.rowOf(to);
  return user !== undefined && phase.inputs(user)[index] === (phase.rowOf(from) ?? NaN);
}

function kindOf({ phase, dialect }: Diagram, { edge, spine, back }: Connection): BundleKind {
  if (spine > 0) return back ? 'back' : 'control';
  const category = dialect.edgeCategoryOf?.(edge) ?? dialect.categoryOf(phase, phase.rowOf(edge.from) as NodeRow);
  return category === 'memory' ? 'memory' : 'data';
}
