import { untrack } from 'svelte';
import type { BlockOrRange } from '../../../src/analysis/back-end.ts';
import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
import type { GroupKey } from '../../../src/model/folding.ts';
import type { NodeId } from '../../../src/model/phase.ts';
import { displace, movedBy, type Moves, type Offset } from '../../../src/render/scene/displace.ts';
import type { Scene } from '../../../src/render/scene/scene.ts';
import {
  refKey,
  samePhase,
  type Comparison,
  type CompilationKey,
  type TabState,
} from '../../../src/workspace/tab-state.ts';
import { withView } from '../../../src/workspace/workspace.ts';
import { shapesOf } from '../../camera/find-shapes.ts';
import type { DrawResult } from '../../protocol/reader.ts';
import type { ChangeOptions, WorkspaceState } from '../workspace.svelte.ts';
import { PaneDrawing, type PaneDependencies } from './drawing.svelte.ts';
import { NodeLocator } from './node-locator.svelte.ts';
import { PaneViewport } from './viewport.svelte.ts';

const MOST_REVEALED = 200;

/** One tab on screen. It joins the tab's picture, its node ids and its camera, and changes its selection. */
export class Pane {
  readonly tab: number;
  readonly view: TabState | undefined;
  readonly drawing: PaneDrawing;
  readonly nodes: NodeLocator;
  readonly viewport: PaneViewport;
  readonly selected: readonly NodeId[];
  /** How far the user has dragged nodes of this picture. */
  readonly moves: Moves;
  /** The scenes with those moves applied. */
  readonly scenes: readonly Scene[];
  /** The block or live range that the inspector shows in place of the selected node. */
  picked = $state.raw<BlockOrRange>();
  /** The inputs or users among which the last step along an edge chose, from left to right. */
  siblings: readonly NodeId[] = [];
  /** The comparison with another run that was last turned off, and the compilation that it was of. */
  lastComparison?: { readonly of: CompilationKey; readonly comparison: Comparison };
  readonly #workspace: WorkspaceState;
  /** Is set until the selection has been brought on screen, perhaps with the bar of a live range. */
  #revealing = $state.raw<{ readonly range?: string }>();

  constructor(app: PaneDependencies, tab: number) {
    this.tab = tab;
    this.#workspace = app.workspace;
    this.view = $derived(app.workspace.current.tabs.find(({ id }) => id === tab)?.view);
    const selection = $derived(this.view?.selection ?? []);
    const dragged = $derived(this.view?.moves ?? []);
    const tracked = $derived([...selection, ...(this.view?.revealed ?? []), ...dragged.map(({ node }) => node)]);

    this.drawing = new PaneDrawing(app, {
      tab,
      view: () => this.view,
      tracked: () => tracked,
      onPicture: (replace) => this.#changePicture(replace),
    });
    this.nodes = new NodeLocator(app, this.drawing, () => tracked);
    this.selected = $derived(this.nodes.idsOf(selection));
    this.moves = $derived(
      dragged.flatMap(({ node, x, y }) => this.nodes.idsOf([node]).map((id) => [id, x, y] as const)),
    );
    this.scenes = $derived(this.drawing.scenes.map((scene) => displace(scene, this.moves)));
    this.viewport = new PaneViewport(this);

    $effect(() => {
      const isReady = !this.drawing.busy && selection.every((ref) => this.nodes.idOf(ref) !== undefined);
      if (this.#revealing && isReady) untrack(() => this.#showSelection());
    });
  }

  /** The picture on view. It stays while the next one is drawn. */
  get drawn(): DrawResult | undefined {
    return this.drawing.result;
  }

  update(change: Partial<TabState>, options?: ChangeOptions): void {
    this.#workspace.commit(withView(this.#workspace.current, this.tab, change), options);
  }

  select(ids: readonly NodeId[]): void {
    this.picked = undefined;
    this.update({ selection: this.nodes.refsOf(ids) }, { gesture: 'select' });
  }

  /** The keys of the closed groups that hold any of these nodes. */
  groupsHolding(ids: readonly NodeId[]): GroupKey[] {
    const wanted = new Set(ids);
    const closed = wanted.size > 0 ? [...(this.drawn?.members ?? [])] : [];
    return closed.flatMap(([key, members]) => (members.some((id) => wanted.has(id)) ? key : []));
  }

  move(ids: readonly NodeId[], offset: Offset): void {
    const here = movedBy(this.moves, ids, offset);
    const refs = this.nodes.refsOf(here.map(([id]) => id));
    const elsewhere = this.view?.moves.filter(({ node }) => !this.nodes.idOf(node)) ?? [];
    this.update({ moves: [...elsewhere, ...here.map(([, x, y], i) => ({ node: refs[i], x, y }))] });
  }

  /** Asks the reader about the picture on view. The result is undefined if another picture has replaced it meanwhile. */
  async ask<Result>(question: (graphRef: GraphRef) => Promise<Result>): Promise<Result | undefined> {
    const graphRef = this.drawn?.graphRef;
    const result = graphRef && (await question(graphRef));
    return JSON.stringify(graphRef) === JSON.stringify(this.drawn?.graphRef) ? result : undefined;
  }

  /** Brings the selection on screen once it is drawn, even if a filter or an extraction hides it. */
  revealSelection(range?: string): void {
    this.picked = undefined;
    this.#revealing = { range };
  }

  #changePicture(replace: () => DrawResult): void {
    const { scenes, selected } = this;
    const { size } = this.viewport;
    const earlier = this.drawn?.graphRef;
    const { graphRef, afresh, titleNode } = replace();
    if (earlier && !samePhase(earlier, graphRef)) this.picked = undefined;
    const before = earlier?.compilation === graphRef.compilation ? { scenes, selected } : undefined;
    this.viewport.frameNewScenes(before, size, afresh);
    if (earlier && samePhase(earlier, graphRef)) return;
    // A new phase is shown at its selected node, even if that is now in a closed group, or else at the node in its title.
    const wasVisible = !before || scenes.some((scene) => shapesOf(scene, new Set(selected)).length > 0);
    if (wasVisible && this.groupsHolding(this.selected.slice(-1)).length > 0) this.#revealing ??= {};
    if (this.selected.length === 0 && titleNode !== undefined) this.viewport.showNodes(new Set([titleNode]));
  }

  #showSelection(): void {
    const { view, scenes, selected } = this;
    const shown = new Set(scenes.flatMap((scene) => shapesOf(scene, new Set(selected))).map(({ id }) => id));
    const tried = new Set(view?.revealed.map(refKey));
    const missing = this.nodes.refsOf(selected.filter((id) => !shown.has(id))).slice(0, MOST_REVEALED);
    if (view && missing.some((ref) => !tried.has(refKey(ref)))) {
      return this.update({ revealed: [...view.revealed, ...missing].slice(-MOST_REVEALED) }, { silent: true });
    }
    const { range } = this.#revealing ?? {};
    this.#revealing = undefined;
    if (range !== undefined) this.picked = { kind: 'range', id: range };
    this.viewport.showNodes(shown, range);
  }
}
