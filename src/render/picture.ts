import { buildDiagram, type Extraction } from '../diagram/build-diagram.ts';
import { FILTERS, type FilterChoice } from '../diagram/catalogue.ts';
import type { Diagram } from '../diagram/diagram.ts';
import type { ScriptLimits } from '../diagram/scripts/budget.ts';
import type { Engine, Layout, LayoutGraph, LayoutOptions } from '../layout/graph.ts';
import type { NodeId } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import type { Mark } from './scene/annotations.ts';
import { planGraph } from './scene/graph-plan.ts';
import { planListing } from './scene/listing-plan.ts';
import type { Scene } from './scene/scene.ts';
import type { Subject } from './subject.ts';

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
  /** The layout whose positions are kept. */
  readonly previous?: Layout;
}

export interface Picture {
  readonly diagram: Diagram;
  readonly layout: Layout;
  readonly scene: Scene;
  readonly layoutMs: number;
}

/** The command line lays out on its own thread, and the explorer in a worker that it can stop. */
export type LayOut = (graph: LayoutGraph, options: LayoutOptions) => Promise<Layout>;

/** The one way from a phase to its shapes. */
export async function drawPicture(subject: Subject, options: PictureOptions, layOut: LayOut): Promise<Picture> {
  const { view, raw, engine, previous, filters, marks } = options;
  const problems = filters.includes('show-node-warnings') ? subject.dialect.check(subject.original) : [];
  const blocks = subject.blocks ?? (view === 'cfg' ? subject.dialect.controlFlow.blocksOf(subject.phase) : undefined);
  const diagram = await buildDiagram(subject, { ...options, blocks, problems });
  const annotations = { changes: subject.changes, marks };
  const plan =
    view === 'cfg' ? planListing(diagram, subject.original, annotations) : planGraph(diagram, annotations, !raw);
  const started = performance.now();
  const layout = await layOut(plan.graph, { view, engine, previous, cutLongEdges: !raw && view !== 'cfg' });
  const layoutMs = performance.now() - started;
  return { diagram, layout, layoutMs, scene: plan.toScene(layout) };
}

/** Leaves out the filters that make a picture readable, which a raw one does without. */
export function withoutReadable(filters: readonly FilterChoice[]): FilterChoice[] {
  return filters.filter((filter) => !FILTERS.some(({ id, readable }) => readable && id === filter));
}

/** A layout under the ids that its nodes have in another phase. Those that are not there keep no id. */
export function renamed(layout: Layout, ids: ReadonlyMap<NodeId, NodeId>, view: ViewMode): Layout {
  // The CFG view lays out blocks, not nodes.
  if (view === 'cfg' || [...ids].every(([old, id]) => old === id)) return layout;
  // The hashes in its memory are of the old ids, so they must not pass for those of the new graph.
  const memory = layout.memory && {
    ...layout.memory,
    fingerprint: { ...layout.memory.fingerprint, structure: NaN, geometry: NaN },
  };
  return { ...layout, memory, ids: layout.ids.map((id) => ids.get(id) ?? `gone ${id}`) };
}
