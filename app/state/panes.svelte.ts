import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import { lasting } from './answers.svelte.ts';
import { Pane } from './pane.svelte.ts';
import { workspace } from './workspace.svelte.ts';

/** A pane for each tab, which lives as long as the tab does. */
class Panes {
  readonly #byTab = new SvelteMap<number, { pane: Pane; dispose: () => void }>();

  /** The pane that actions go to, and that the panels describe. */
  readonly active: Pane | undefined = $derived(workspace.tab && this.of(workspace.tab.id));

  /** What the active pane has on view. It stays while the next picture is drawn, so panels ask nothing meanwhile. */
  readonly graphRef: GraphRef | undefined = $derived(this.active?.drawn?.graphRef);

  constructor() {
    $effect.pre(() => {
      const ids = workspace.desk.tabs.map(({ id }) => id);
      untrack(() => this.#match(ids));
    });
  }

  of(tab: number): Pane | undefined {
    return this.#byTab.get(tab)?.pane;
  }

  #match(ids: readonly number[]): void {
    for (const [id, { dispose }] of this.#byTab) {
      if (ids.includes(id)) continue;
      dispose();
      this.#byTab.delete(id);
    }
    for (const id of ids.filter((one) => !this.#byTab.has(one))) {
      let pane!: Pane;
      const dispose = $effect.root(() => void (pane = new Pane(id)));
      this.#byTab.set(id, { pane, dispose });
    }
  }
}

export const panes = lasting(() => new Panes());
