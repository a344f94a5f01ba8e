import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
import type { PaneDependencies } from './drawing.svelte.ts';
import { Pane } from './pane.svelte.ts';

/** A pane for each tab, which lives as long as the tab does. */
export class Panes {
  readonly #app: PaneDependencies;
  readonly #byTab = new SvelteMap<number, { pane: Pane; dispose: () => void }>();

  /** The pane that actions go to, and that the panels describe. */
  readonly active: Pane | undefined;

  /** What the active pane has on view. It stays while the next picture is drawn, so panels ask nothing meanwhile. */
  readonly graphRef: GraphRef | undefined;

  constructor(app: PaneDependencies) {
    this.#app = app;
    const { workspace } = app;
    this.active = $derived(workspace.tab && this.of(workspace.tab.id));
    this.graphRef = $derived(this.active?.drawn?.graphRef);
    $effect(() => () => this.#matchTabs([]));
    $effect.pre(() => {
      const ids = workspace.current.tabs.map(({ id }) => id);
      untrack(() => this.#matchTabs(ids));
    });
  }

  of(tab: number): Pane | undefined {
    return this.#byTab.get(tab)?.pane;
  }

  #matchTabs(ids: readonly number[]): void {
    for (const [id, { dispose }] of this.#byTab) {
      if (ids.includes(id)) continue;
      dispose();
      this.#byTab.delete(id);
    }
    for (const id of ids.filter((one) => !this.#byTab.has(one))) {
      let pane!: Pane;
      const dispose = $effect.root(() => void (pane = new Pane(this.#app, id)));
      this.#byTab.set(id, { pane, dispose });
    }
  }
}
