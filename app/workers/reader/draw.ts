import { releaseProxy, wrap } from 'comlink';
import { countsOf, type Counts } from '../../../src/compare/difference.ts';
import { FILTERS, type FilterChoice } from '../../../src/diagram/catalogue.ts';
import type { Diagram } from '../../../src/diagram/diagram.ts';
import type { ScriptLimits } from '../../../src/diagram/scripts/budget.ts';
import { annotate } from '../../../src/dialect/registry.ts';
import type { Layout } from '../../../src/layout/graph.ts';
import type { NodeId } from '../../../src/model/phase.ts';
import { oneLine } from '../../../src/model/text.ts';
import {
  drawPicture,
  renamed,
  withoutReadable,
  type LayOut,
  type PictureOptions,
} from '../../../src/render/picture.ts';
import type { Mark } from '../../../src/render/scene/annotations.ts';
import type { Scene } from '../../../src/render/scene/scene.ts';
import { drawBefore } from '../../../src/render/side-by-side.ts';
import { changedNodes, comparedSubject, plainSubject } from '../../../src/render/subject.ts';
import { phaseTitle, pictureTitle, type Shown } from '../../../src/render/title.ts';
import {
  refKey,
  fileIndexOf,
  type NodeMark,
  type NodeRef,
  type PhaseRef,
  type TabState,
} from '../../../src/workspace/tab-state.ts';
import { library } from '../../../src/analysis/open-files.ts';
import { packScene, type PackedScene } from '../../protocol/packed-scene.ts';
import { shownGraphOf, type LoadedPhase, type ShownGraph, type GraphRef } from '../../../src/analysis/shown-graph.ts';

/** All that a picture depends on. */
export interface DrawRequest extends Pick<
  TabState,
  'view' | 'raw' | 'engine' | 'template' | 'only' | 'hidden' | 'revealed'
> {
  readonly graphRef: GraphRef;
  readonly sideBySide: boolean;
  readonly onlyChanges: boolean;
  readonly filters: readonly FilterChoice[];
  readonly marks: readonly NodeMark[];
  /** Counts the times that the user asked for a new layout. */
  readonly relayouts: number;
}

export interface DrawResult {
  readonly graphRef: GraphRef;
  /** One scene, or the earlier and the later phase for showing side by side. */
  readonly scenes: readonly PackedScene[];
  /** What each of two scenes shows. */
  readonly captions: readonly string[];
  /** Whether it owes nothing to the picture before it. */
  readonly afresh: boolean;
  readonly title: string;
  readonly nodes: number;
  readonly boxes: number;
  readonly incomplete: boolean;
  readonly blocksEstimated: boolean;
  readonly engine: Layout['engine'];
  readonly propertyNames: readonly string[];
  readonly errors: Diagram['errors'];
  readonly compared?: {
    readonly place: PhaseRef;
    readonly counts: Counts;
    readonly matched: number;
    /** The id that each removed node has in the earlier phase, by its id in the scene. */
    readonly removed: ReadonlyMap<NodeId, NodeId>;
  };
  /** The colours and notes that are on the nodes here. */
  readonly marks: ReadonlyMap<NodeId, NodeMark>;
  /** The ids of the tracked, extracted and hidden nodes, by `refKey`; null for one that is not here. */
  readonly located: ReadonlyMap<string, NodeId | null>;
}

/** The picture that a tab shows. */
interface Kept {
  readonly stage: ShownGraph;
  readonly shape: string;
  readonly layout: Layout;
  readonly scenes: readonly Scene[];
  readonly captions: readonly string[];
  readonly title: string;
}

export const pictures = new Map<number, Kept>();
const ABANDONED = Symbol('abandoned');
const abandoners = new Map<number, () => void>();

/** The page is told how long a script may run as it starts, and null as it ends, since only the page can stop us. */
export const scriptWatch: { report: (milliseconds: number | null) => void } = { report: () => {} };

const scriptLimits: ScriptLimits = {
  watchdog(milliseconds, work) {
    scriptWatch.report(milliseconds);
    try {
      return work();
    } finally {
      scriptWatch.report(null);
    }
  },
};

const RESHAPING = FILTERS.filter(({ group }) => ['Simplify', 'Hide nodes', 'Hide blocks'].includes(group));

/** Old positions suit a picture only while all this stays the same. */
function shapeOf({ graphRef, view, raw, engine, only, onlyChanges, filters, relayouts }: DrawRequest): string {
  const reshaping = RESHAPING.map(({ id }) => filters.includes(id));
  const changes = onlyChanges && graphRef;
  return JSON.stringify([graphRef.compilation, view, raw, engine, only, changes, reshaping, relayouts]);
}

async function previousLayout(kept: Kept, stage: ShownGraph, view: TabState['view']): Promise<Layout> {
  if (view === 'cfg' || kept.stage === stage) return kept.layout;
  const refs = kept.layout.ids.map((id): NodeRef => {
    const [side, own] = kept.stage.homeOf(id);
    return { ...side.place, id: own };
  });
  const found = await stage.locate(refs, false);
  const ids = new Map<NodeId, NodeId>();
  refs.forEach((ref, i) => {
    const here = found.get(refKey(ref));
    if (here) ids.set(kept.layout.ids[i], here.id);
  });
  return renamed(kept.layout, ids, view);
}

async function optionsOf(stage: ShownGraph, spec: DrawRequest, marks: DrawResult['marks']): Promise<PictureOptions> {
  const { view, raw, template, filters, onlyChanges } = spec;
  const overlay = stage.compared?.overlay;
  const changed = overlay && onlyChanges ? changedNodes(comparedSubject(overlay, 'overlay', 'sea', annotate)) : null;
  const chosen = spec.only && (await stage.idsOf(spec.only));
  const only = chosen || changed ? [...(chosen ?? []), ...(changed ?? [])] : null;
  const hidden = await stage.idsOf(spec.hidden, false);
  return {
    ...{ view, raw, template, scriptLimits },
    engine: spec.engine ?? undefined,
    filters: raw ? withoutReadable(filters) : filters,
    extraction: only || hidden.length > 0 ? { only, hidden, frontier: true } : undefined,
    reveal: await stage.idsOf(spec.revealed),
    marks: marks as ReadonlyMap<NodeId, Mark>,
  };
}

export async function locate(spec: GraphRef, refs: readonly NodeRef[]): Promise<DrawResult['located']> {
  const found = await (await shownGraphOf(spec)).locate(refs);
  return new Map(refs.map(refKey).map((key) => [key, found.get(key)?.id ?? null]));
}

function comparedOf({ compared }: ShownGraph): DrawResult['compared'] {
  if (!compared) return undefined;
  const { before, overlay } = compared;
  const { difference } = overlay;
  return {
    place: before.place,
    counts: countsOf(difference),
    matched: difference.matched.length,
    removed: new Map(difference.removed.map((id) => [overlay.fromBefore(id) ?? id, id])),
  };
}

function shownOf({ now, compared }: ShownGraph): [now: Shown, before?: Shown] {
  const runs = compared && compared.before.compilation !== now.compilation ? library.runs() : [];
  const shown = ({ compilation, place }: LoadedPhase): Shown => ({
    compilation,
    position: place.phase,
    run: runs[fileIndexOf(place.compilation)],
  });
  return [shown(now), compared && shown(compared.before)];
}

async function drawWith(
  tab: number,
  spec: DrawRequest,
  tracked: readonly NodeRef[],
  layOut: LayOut,
): Promise<DrawResult> {
  const stage = await shownGraphOf(spec.graphRef);
  const { phase } = stage.now;
  const overlay = stage.compared?.overlay;
  const [kept, shape] = [pictures.get(tab), shapeOf(spec)];
  const previous = kept?.shape === shape ? await previousLayout(kept, stage, spec.view) : undefined;
  const marks = await stage.marksOf(spec.marks);
  const options = await optionsOf(stage, spec, marks);
  const subject = overlay
    ? comparedSubject(overlay, spec.sideBySide ? 'after' : 'overlay', spec.view, annotate)
    : plainSubject(annotate(phase));
  const picture = await drawPicture(subject, { ...options, previous }, layOut);
  const { diagram, layout, scene } = picture;
  const scenes =
    overlay && spec.sideBySide ? [await drawBefore(overlay, picture, options, layOut, annotate), scene] : [scene];
  const [now, before] = shownOf(stage);
  const captions = before && spec.sideBySide ? [before, now].map(phaseTitle) : [];
  pictures.set(tab, { stage, shape, layout, scenes, captions, title: pictureTitle(now, before) });
  return {
    graphRef: spec.graphRef,
    scenes: scenes.map(packScene),
    captions,
    afresh: !previous,
    title: oneLine(phase.name),
    nodes: phase.size,
    boxes: diagram.figures.length,
    incomplete: phase.incomplete,
    blocksEstimated: diagram.blocksEstimated,
    engine: layout.engine,
    propertyNames: [...phase.propertyNames].sort(),
    errors: diagram.errors,
    compared: comparedOf(stage),
    marks,
    located: await locate(spec.graphRef, [...tracked, ...(spec.only ?? []), ...spec.hidden]),
  };
}

/** Draws a tab's picture, with the layout worker that answers on `port`. Null if the picture was abandoned. */
export async function draw(
  tab: number,
  spec: DrawRequest,
  tracked: readonly NodeRef[],
  port: MessagePort,
): Promise<DrawResult | null> {
  const engine = wrap<{ layOut: LayOut }>(port);
  const abandoned = new Promise<null>((resolve) => abandoners.set(tab, () => resolve(null)));
  const layOut: LayOut = async (graph, options) =>
    (await Promise.race([abandoned, engine.layOut(graph, options)])) ?? Promise.reject(ABANDONED);
  try {
    return await drawWith(tab, spec, tracked, layOut);
  } catch (error) {
    if (error === ABANDONED) return null;
    throw error;
  } finally {
    engine[releaseProxy]();
  }
}

/** Stops waiting for a layout worker that the page has ended. */
export function abandon(tab: number): void {
  abandoners.get(tab)?.();
}
