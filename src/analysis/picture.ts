import type { Extraction } from '../diagram/build-diagram.ts';
import type { Layout } from '../layout/graph.ts';
import { splitGroupKey } from '../model/folding.ts';
import type { NodeId } from '../model/phase.ts';
import type { ViewMode } from '../model/view-mode.ts';
import {
  drawPicture,
  renamed,
  type Folding,
  type LayOut,
  type Picture,
  type PictureOptions,
} from '../render/picture.ts';
import type { Scene } from '../render/scene/scene.ts';
import { drawBefore } from '../render/side-by-side.ts';
import { changedNodes } from '../render/subject.ts';
import { phaseTitle, pictureTitle, type Shown } from '../render/title.ts';
import { fileIndexOf, refKey, type NodeRef } from '../workspace/tab-state.ts';
import type { LoadedPhase } from './loaded-phase.ts';
import type { ShownGraph } from './shown-graph.ts';
import { structureOf } from './structure.ts';

/** A picture of a shown graph, with all that the next picture needs to keep its positions. */
export interface GraphPicture extends Picture {
  readonly shown: ShownGraph;
  /** One scene, or the earlier and the later phase for showing side by side. */
  readonly scenes: readonly Scene[];
  /** What each of two scenes shows. */
  readonly captions: readonly string[];
  readonly title: string;
}

export interface GraphPictureOptions extends Omit<PictureOptions, 'previous' | 'folding'> {
  /** With no kinds, nothing is folded. Nor is an extraction, which shows the nodes that were asked for. */
  readonly folding?: Omit<Folding, 'structure'>;
  readonly sideBySide?: boolean;
  /** The picture whose positions are kept. */
  readonly after?: GraphPicture;
  /** A label for each open file, which names the two runs of a comparison. */
  readonly runLabels?: readonly string[];
}

/** The way from a phase or a comparison to its picture, for `render` and for the explorer. */
export async function drawGraph(
  shown: ShownGraph,
  options: GraphPictureOptions,
  layOut: LayOut,
): Promise<GraphPicture> {
  const { view, after, runLabels = [] } = options;
  const overlay = options.sideBySide ? shown.compared?.overlay : undefined;
  const previous = after && (await carryLayout(after, shown, view));
  const optionsFor = async (loaded: LoadedPhase): Promise<PictureOptions> => {
    const { folding, extraction } = options;
    const isFolded = folding && folding.kinds.length > 0 && !extraction?.only;
    return { ...options, folding: isFolded ? { ...folding, structure: await structureOf(loaded) } : undefined };
  };
  const picture = await drawPicture(
    shown.subject(view, overlay ? 'after' : 'overlay'),
    { ...(await optionsFor(shown.now)), previous },
    layOut,
  );
  const earlier =
    overlay && shown.compared
      ? [await drawBefore(overlay, picture, await optionsFor(shown.compared.before), layOut, shown.annotate)]
      : [];
  const [now, before] = titledPhases(shown, runLabels);
  const captions = overlay && before ? [before, now].map(phaseTitle) : [];
  return { ...picture, shown, scenes: [...earlier, picture.scene], captions, title: pictureTitle(now, before) };
}

interface NodeChoice {
  /** Each list that is given adds to what is shown. With none, the whole graph is. */
  readonly only: readonly (Iterable<NodeId> | null | undefined)[];
  /** Whether the nodes that a comparison marks are one more such list. */
  readonly onlyChanges?: boolean;
  readonly hidden?: readonly NodeId[];
  readonly frontier: boolean;
}

/** The part of a graph that is to be drawn; undefined for all of it. */
export function extractionOf(
  shown: ShownGraph,
  { only, onlyChanges, hidden = [], frontier }: NodeChoice,
): Extraction | undefined {
  const changed = onlyChanges && shown.compared ? changedNodes(shown.subject('sea')) : null;
  const lists = [...only, changed].filter((list) => list !== null && list !== undefined);
  if (lists.length === 0 && hidden.length === 0) return undefined;
  return { only: lists.length > 0 ? lists.flatMap((list) => [...list]) : null, hidden, frontier };
}

/** An earlier picture's layout, under the ids that its nodes have in another graph. */
async function carryLayout({ shown: from, layout }: GraphPicture, to: ShownGraph, view: ViewMode): Promise<Layout> {
  if (view === 'cfg' || from === to) return layout;
  const nodeIds = [...layout.ids, ...(layout.memory?.nesting?.ids ?? [])].map((id) =>
    from.graph.rowOf(id) === undefined ? splitGroupKey(id).anchor : id,
  );
  const refs = nodeIds.map((id): NodeRef => {
    const [home, own] = from.homeOf(id);
    return { ...home.ref, id: own };
  });
  const found = await to.locate(refs, false);
  const ids = new Map<NodeId, NodeId>();
  refs.forEach((ref, i) => {
    const here = found.get(refKey(ref));
    if (here) ids.set(nodeIds[i], here.id);
  });
  return renamed(layout, ids, view);
}

function titledPhases({ now, compared }: ShownGraph, runLabels: readonly string[]): [now: Shown, before?: Shown] {
  const labels = compared && compared.before.compilation !== now.compilation ? runLabels : [];
  const titled = ({ compilation, ref }: LoadedPhase): Shown => ({
    compilation,
    position: ref.phase,
    run: labels[fileIndexOf(ref.compilation)],
  });
  return [titled(now), compared && titled(compared.before)];
}
