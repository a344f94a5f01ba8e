<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-2';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { shorten } from '../../../src/model/text.ts';
  import { closeTab, showTab, type Tab } from '../../../src/workspace/workspace.ts';
  import { WINDOW_ACTIONS } from '../../actions/window.ts';
  import { menuTitle, shortTitle } from '../../state/compilation-titles.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';

  const { dumps, workspace, ui } = getApp();
  const { current } = $derived(workspace);

  /** A longer name would push the phase's number out of its tab. */
  const LONGEST_METHOD = 34;

  function nameOf({ view }: Tab): string {
    const compilation = dumps.compilation(view.compilation);
    if (!compilation) return dumps.listing.progress === null ? 'Not open' : 'Reading…';
    const isTwin = ({ view: other }: Tab): boolean =>
      other.compilation !== view.compilation && dumps.compilation(other.compilation)?.name === compilation.name;
    const method = shorten(shortTitle(compilation), LONGEST_METHOD);
    const phase = compilation.isBeingIndexed ? view.phase : dumps.shownPhase(view);
    return `${current.tabs.some(isTwin) ? menuTitle(compilation) : method} · ${phase}`;
  }
</script>

<nav aria-label="Tabs">
  <ActionButton action={WINDOW_ACTIONS.left} icon={PanelLeft} />
  <ul>
    {#each current.tabs as tab (tab.id)}
      <li
        class={{ shown: current.panes.includes(tab.id), active: tab.id === workspace.tab?.id }}
        {@attach (item) =>
          void (tab.id === workspace.tab?.id && item.scrollIntoView({ block: 'nearest', inline: 'nearest' }))}
      >
        <button aria-current={tab.id === workspace.tab?.id} onclick={() => workspace.commit(showTab(current, tab.id))}>
          <span class="clip">{nameOf(tab)}</span>
        </button>
        <button
          class="close"
          aria-label="Close {nameOf(tab)}"
          onclick={() => workspace.commit(closeTab(current, tab.id))}
        >
          <X size={12} />
        </button>
      </li>
    {/each}
  </ul>
  <ActionButton action={WINDOW_ACTIONS.newTab} icon={Plus} />
  <span class="grow"></span>
  <ActionButton action={WINDOW_ACTIONS.split} icon={Columns} pressed={current.panes.length === 2} />
  <ActionButton action={WINDOW_ACTIONS.wholeWindow} icon={Maximize} pressed={!ui.showsLeft && !ui.showsRight} />
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    padding-inline: 3px 6px;
    background: var(--bar);
    box-shadow: inset 0 -1px var(--border);
  }

  ul {
    display: flex;
    overflow-x: auto;
  }

  li {
    display: flex;
    align-items: center;
    height: 29px;
    padding: 0 2px;
    border-right: 1px solid var(--border);
    color: var(--quiet);
  }

  .shown {
    background: var(--panel);
    color: var(--text);
  }

  .active {
    box-shadow: inset 0 2px var(--accent);
  }

  li button {
    max-width: 300px;
  }

  .close {
    padding: 0 5px;
  }
</style>
