import { countsOf, type Counts } from '../compare/difference.ts';
import { FILTERS, type FilterChoice } from '../diagram/catalogue.ts';
import type { Diagram } from '../diagram/diagram.ts';
import { defaultFoldsOf } from '../diagram/outline/default-folds.ts';
import type { ScriptLimits } from '../diagram/scripts/budget.ts';
import { propertyNamesOf } from '../dialect/annotated-phase.ts';
import type { Layout } from '../layout/graph.ts';
import { groupKey, type FoldKind, type GroupKey, type GroupToggle } from '../model/folding.ts';
import { rowWithIdx } from '../model/node-index.ts';
import type { NodeId } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { featuresOf, type Features } from './features.ts';
import { withoutReadable, type LayOut } from '../render/picture.ts';
import type { Mark } from '../render/scene/annotations.ts';
import type { Scene } from '../render/scene/scene.ts';
import { refKey, type NodeMark, type NodeRef, type PhaseRef, type TabState } from '../workspace/tab-state.ts';
import type { LoadedPhase } from './loaded-phase.ts';
import type { OpenFiles } from './open-files.ts';
import { drawGraph, extractionOf, type GraphPicture, type GraphPictureOptions } from './picture.ts';
import type { ShownGraph, GraphRef } from './shown-graph.ts';

/** All that a picture depends on. */
export interface DrawRequest extends Pick<
  TabState,
  'view' | 'raw' | 'engine' | 'template' | 'only' | 'hidden' | 'revealed' | 'folds' | 'groups'
> {
  readonly graphRef: GraphRef;
  readonly sideBySide: boolean;
  readonly onlyChanges: boolean;
  readonly filters: readonly FilterChoice[];
  readonly marks: readonly NodeMark[];
  /** Counts the times that the user asked for a new layout. */
  readonly relayouts: number;
}

export interface TabDrawing {
  readonly graphRef: GraphRef;
  /** One scene, or the earlier and the later phase for showing side by side. */
  readonly scenes: readonly Scene[];
  /** What each of two scenes shows. */
  readonly captions: readonly string[];
  /** Whether it owes nothing to the picture before it. */
  readonly afresh: boolean;
  readonly title: string;
  readonly nodes: number;
  readonly boxes: number;
  /** What the picture is folded by; empty if it is not folded. */
  readonly folds: readonly FoldKind[];
  /** Whether the phase is folded when the user has made no choice. */
  readonly isFoldedByDefault: boolean;
  /** The nodes of each closed group of the later scene. */
  readonly members: ReadonlyMap<GroupKey, readonly NodeId[]>;
  /** The node that the phase's title names, if the phase has it. */
  readonly titleNode?: NodeId;
  /** How many of the nodes that the user extracted, and of those that they hid, are in this graph. */
  readonly extracted: number;
  readonly hidden: number;
  readonly incomplete: boolean;
  readonly blocksEstimated: boolean;
  readonly engine: Layout['engine'];
  readonly propertyNames: readonly string[];
  readonly features: Features;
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

/** The pictures that the explorer's tabs show. Each new one keeps the positions of the one before it where it can. */
export class TabPictures {
  readonly #files: OpenFiles;
  readonly #scriptLimits: ScriptLimits;
  readonly #pictures = new Map<
    number,
    { readonly picture: GraphPicture; readonly shape: string; readonly content: string }
  >();

  constructor(files: OpenFiles, scriptLimits: ScriptLimits) {
    this.#files = files;
    this.#scriptLimits = scriptLimits;
  }

  pictureOf(tab: number): GraphPicture | undefined {
    return this.#pictures.get(tab)?.picture;
  }

  forget(tab: number): void {
    this.#pictures.delete(tab);
  }

  /** `tracked` are further nodes whose ids in the picture the caller wants to know. */
  async draw(
    tab: number,
    shown: ShownGraph,
    request: DrawRequest,
    tracked: readonly NodeRef[],
    layOut: LayOut,
  ): Promise<TabDrawing> {
    const { dialect, phase } = shown.now;
    const last = this.#pictures.get(tab);
    const isExtraction = request.only !== null || (request.onlyChanges && shown.compared !== undefined);
    const defaultFolds = defaultFoldsOf(dialect, phase);
    const folds = isExtraction ? [] : (request.folds ?? defaultFolds);
    const titleNode = titleNodeOf(shown.now);
    const shape = shapeOf(request, folds);
    // Opening or closing a group leaves the filters' work as it is.
    const content = JSON.stringify({ ...request, groups: null, marks: null });
    const after = last?.shape === shape ? last.picture : undefined;
    const marks = await shown.marksOf(request.marks);
    const options = {
      ...(await optionsOf(shown, request)),
      marks: marks as ReadonlyMap<NodeId, Mark>,
      folding: {
        kinds: folds,
        toggles: folds.length > 0 ? await togglesOf(shown, request.groups) : [],
        focus: titleNode,
      },
      unfolded: last?.content === content && last.picture.shown === shown ? last.picture.unfolded : undefined,
      landmarks: true,
      after,
      scriptLimits: this.#scriptLimits,
      runLabels: this.#files.runLabels(),
    };
    const picture = await drawGraph(shown, options, layOut);
    const { diagram, layout, scenes, captions } = picture;
    this.#pictures.set(tab, { picture, shape, content });
    return {
      graphRef: request.graphRef,
      scenes,
      captions,
      afresh: !after,
      title: oneLine(phase.name),
      nodes: phase.size,
      boxes: diagram.figures.length,
      folds,
      isFoldedByDefault: defaultFolds.length > 0,
      members: new Map(diagram.figures.flatMap(({ group }) => (group ? [[group.key, group.members]] : []))),
      titleNode,
      extracted: (await shown.idsOf(request.only ?? [])).length,
      hidden: (await shown.idsOf(request.hidden, false)).length,
      incomplete: phase.incomplete,
      blocksEstimated: diagram.blocksEstimated,
      engine: layout.engine,
      propertyNames: propertyNamesOf(shown.now.annotated),
      features: featuresOf(diagram.dialect),
      errors: diagram.errors,
      compared: comparedOf(shown),
      marks,
      located: await locate(shown, [...tracked, ...(request.only ?? []), ...request.hidden]),
    };
  }
}

const RESHAPING = FILTERS.filter(({ group }) => ['Simplify', 'Hide nodes', 'Hide blocks'].includes(group));

/** Old positions suit a picture only while all this stays the same. */
function shapeOf(
  { graphRef, view, raw, engine, only, onlyChanges, filters, relayouts }: DrawRequest,
  folds: readonly FoldKind[],
): string {
  const reshaping = RESHAPING.map(({ id }) => filters.includes(id));
  const changes = onlyChanges && graphRef;
  return JSON.stringify([graphRef.compilation, view, raw, engine, only, changes, reshaping, relayouts, folds]);
}

function titleNodeOf({ dialect, phase }: LoadedPhase): NodeId | undefined {
  const named = dialect.nodeInTitle(phase.name);
  const row = named && rowWithIdx(phase, named.idx);
  return row === undefined ? undefined : phase.ids[row];
}

/**
 * Follows each group's anchor to the phase on view. A method is known by its tag, so it outlasts its anchor, and a
 * loop is known by whichever head it has there.
 */
async function togglesOf(shown: ShownGraph, groups: TabState['groups']): Promise<GroupToggle[]> {
  const found = await shown.locate(groups.map(({ node }) => node));
  const heads = await shown.now.findLoopHeads(groups.flatMap(({ tag, node }) => (tag === 'loop' ? node : [])));
  return groups.map(({ tag, node, open }) => {
    const head = tag === 'loop' ? heads.get(refKey(node)) : undefined;
    return { key: groupKey(tag, head ?? found.get(refKey(node))?.id ?? ''), open };
  });
}

async function optionsOf(shown: ShownGraph, request: DrawRequest): Promise<GraphPictureOptions> {
  const { view, raw, template, filters, onlyChanges, sideBySide } = request;
  const only = [request.only && (await shown.idsOf(request.only))];
  const hidden = await shown.idsOf(request.hidden, false);
  return {
    ...{ view, raw, template, sideBySide },
    engine: request.engine ?? undefined,
    filters: raw ? withoutReadable(filters) : filters,
    extraction: extractionOf(shown, { only, onlyChanges, hidden, frontier: true }),
    reveal: await shown.idsOf(request.revealed),
  };
}

/** The id that each node has in a shown graph, by `refKey`; null for one that is not there. */
export async function locate(shown: ShownGraph, refs: readonly NodeRef[]): Promise<TabDrawing['located']> {
  const found = await shown.locate(refs);
  return new Map(refs.map(refKey).map((key) => [key, found.get(key)?.id ?? null]));
}

function comparedOf({ compared }: ShownGraph): TabDrawing['compared'] {
  if (!compared) return undefined;
  const { before, overlay } = compared;
  const { difference } = overlay;
  return {
    place: before.ref,
    counts: countsOf(difference),
    matched: difference.matched.length,
    removed: new Map(difference.removed.map((id) => [overlay.fromBefore(id) ?? id, id])),
  };
}
