import { buildDiagram, type Extraction } from '../diagram/build-diagram.ts';
import { FILTERS, type FilterChoice } from '../diagram/catalogue.ts';
import type { Diagram } from '../diagram/diagram.ts';
import { foldDiagram, type FoldOptions } from '../diagram/folding/fold-diagram.ts';
import type { ScriptLimits } from '../diagram/scripts/budget.ts';
import type { Engine, Layout, LayoutGraph, LayoutOptions } from '../layout/graph.ts';
import { renamedKey } from '../model/folding.ts';
import type { NodeId } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import type { Mark } from './scene/annotations.ts';
import { planGraph } from './scene/graph-plan.ts';
import { planListing } from './scene/listing-plan.ts';
import type { Scene } from './scene/scene.ts';
import type { Subject } from './subject.ts';

export type Folding = Pick<FoldOptions, 'structure' | 'kinds' | 'toggles' | 'focus' | 'groupsHiddenNodes'>;

export interface PictureOptions {
  readonly view: ViewMode;
  /** Every edge is drawn whole, and boxes are only as wide as their text. */
  readonly raw: boolean;
  readonly template: string;
  readonly filters: readonly FilterChoice[];
  readonly engine?: Engine;
  readonly extraction?: Extraction;
  readonly reveal?: readonly NodeId[];
  readonly marks?: ReadonlyMap<NodeId, Mark>;
  readonly scriptLimits?: ScriptLimits;
  readonly folding?: Folding;
  /** Whether the scene is to name its loops, inlined methods and calls when it is seen from afar. */
  readonly landmarks?: boolean;
  /** The diagram of this subject with these options, if an earlier picture has made it and only the folding differs. */
  readonly unfolded?: Diagram;
  /** The layout whose positions are kept. */
  readonly previous?: Layout;
}

export interface Picture {
  readonly diagram: Diagram;
  /** The diagram before it was folded. */
  readonly unfolded: Diagram;
  readonly layout: Layout;
  readonly scene: Scene;
  readonly layoutMs: number;
}

/** The command line lays out on its own thread, and the explorer in a worker that it can stop. */
export type LayOut = (graph: LayoutGraph, options: LayoutOptions) => Promise<Layout>;

/** The one way from a phase to its shapes. */
export async function drawPicture(subject: Subject, options: PictureOptions, layOut: LayOut): Promise<Picture> {
  const { view, raw, engine, previous, marks } = options;
  const unfolded = options.unfolded ?? (await diagramOf(subject, options));
  const diagram = folded(unfolded, subject, options);
  const annotations = { changes: subject.changes, marks, landmarks: options.landmarks ? subject.original : undefined };
  const plan =
    view === 'cfg' ? planListing(diagram, subject.original, annotations) : planGraph(diagram, annotations, !raw);
  const started = performance.now();
  const layout = await layOut(plan.graph, { view, engine, previous, cutLongEdges: !raw && view !== 'cfg' });
  const layoutMs = performance.now() - started;
  return { diagram, unfolded, layout, layoutMs, scene: plan.toScene(layout) };
}

function diagramOf(subject: Subject, options: PictureOptions): Promise<Diagram> {
  const { dialect, phase, original } = subject;
  const problems = options.filters.includes('show-node-warnings') ? dialect.check(original) : [];
  const blocks = subject.blocks ?? (options.view === 'cfg' ? dialect.controlFlow.blocksOf(phase) : undefined);
  // A comparison leaves out no node for being idle, since that node may be what has changed.
  const isFolded = options.folding !== undefined && !subject.changes;
  return buildDiagram(subject, { ...options, blocks, problems, isFolded });
}

function folded(diagram: Diagram, subject: Subject, { view, folding, reveal = [] }: PictureOptions): Diagram {
  if (!folding) return diagram;
  const { dialect, phase, derived } = subject;
  const schedule = view === 'sea' ? undefined : (subject.blocks ?? dialect.controlFlow.blocksOfAllNodes(phase));
  return foldDiagram(diagram, { ...folding, reveal, schedule, derived });
}

/** Leaves out the filters that make a picture readable, which a raw one does without. */
export function withoutReadable(filters: readonly FilterChoice[]): FilterChoice[] {
  return filters.filter((filter) => !FILTERS.some(({ id, readable }) => readable && id === filter));
}

/** A layout under the ids that its nodes have in another phase. Those that are not there keep no id. */
export function renamed(layout: Layout, ids: ReadonlyMap<NodeId, NodeId>, view: ViewMode): Layout {
  // The CFG view lays out blocks, not nodes.
  if (view === 'cfg' || [...ids].every(([old, id]) => old === id)) return layout;
  const nesting = layout.memory?.nesting;
  const rename = (id: string): string => ids.get(id) ?? (nesting && renamedKey(id, ids)) ?? `gone ${id}`;
  // The hashes in its memory are of the old ids, so they must not pass for those of the new graph.
  const memory = layout.memory && {
    ...layout.memory,
    nesting: nesting && { ...nesting, ids: nesting.ids.map(rename) },
    fingerprint: { ...layout.memory.fingerprint, structure: NaN, geometry: NaN },
  };
  return { ...layout, memory, ids: layout.ids.map(rename) };
}
