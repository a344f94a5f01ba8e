<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Pencil from '@lucide/svelte/icons/pencil';
  import { tick } from 'svelte';
  import { FILTERS } from '../../../src/diagram/catalogue.ts';
  import { DEFAULT_FILTERS, SCRIPT_PREFIX } from '../../../src/workspace/tab-state.ts';
  import { filterApplies, moveFilter, filterSwitches, switchFilter } from '../../actions/filters.ts';
  import { getApp } from '../../widgets/app-context.ts';

  const app = getApp();
  const { settings, ui, workspace } = app;
  let dragged: number | undefined;

  /** An element loses the focus when it is moved. */
  async function move(from: number, to: number, focused: HTMLElement): Promise<void> {
    moveFilter(app, from, to);
    await tick();
    focused.focus();
  }

  function moveByKey(at: number, event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.altKey && step) void move(at, at + step, event.currentTarget);
  }
</script>

<div class="strip">
  <span class="quiet grow clip">Top ones run first</span>
  <button class="outlined" onclick={() => (ui.script = '')}>New script…</button>
  <button class="outlined" onclick={() => workspace.update({ filters: DEFAULT_FILTERS })}>Reset</button>
</div>
<ol class="scroll" aria-label="Filters">
  {#each filterSwitches(app) as { id, on }, at (id)}
    {const builtIn = $derived(FILTERS.find((filter) => filter.id === id))}
    {const script = $derived(settings.values.scripts.find((one) => SCRIPT_PREFIX + one.id === id))}
    {const title = $derived(builtIn?.title ?? script?.name)}
    <li
      style:display={filterApplies(app, id) ? undefined : 'none'}
      draggable="true"
      ondragstart={() => (dragged = at)}
      ondragend={() => (dragged = undefined)}
      ondragover={(event) => dragged !== undefined && event.preventDefault()}
      ondrop={() => dragged !== undefined && moveFilter(app, dragged, at)}
    >
      <label class="grow" title={builtIn?.description}>
        <input
          type="checkbox"
          checked={on}
          onchange={() => switchFilter(app, id)}
          onkeydown={(event) => moveByKey(at, event)}
          aria-keyshortcuts="Alt+ArrowUp Alt+ArrowDown"
        />
        <span class="clip">{title}</span>
        {#if on && builtIn?.readable && workspace.view?.raw}<span class="tag quiet">off in Raw</span>{/if}
      </label>
      {#if script}<button aria-label="Edit {title}" onclick={() => (ui.script = script.id)}>
          <Pencil size={13} />
        </button>{/if}
      <button
        class="move"
        tabindex="-1"
        title="Alt+↑ and Alt+↓ move a filter"
        aria-label="Run {title} earlier"
        onclick={({ currentTarget }) => move(at, at - 1, currentTarget)}
      >
        <ChevronUp size={14} />
      </button>
      <button
        class="move"
        tabindex="-1"
        title="Alt+↑ and Alt+↓ move a filter"
        aria-label="Run {title} later"
        onclick={({ currentTarget }) => move(at, at + 1, currentTarget)}
      >
        <ChevronDown size={14} />
      </button>
    </li>
  {/each}
</ol>

<style>
  li {
    display: flex;
    padding: 0 4px 0 var(--gap);
  }

  li:hover {
    background: var(--hover);
  }

  li button {
    padding: 0 4px;
  }

  li:not(:hover, :focus-within) .move {
    opacity: 0;
  }
</style>
