<script lang="ts">
  import { grouped } from '../../src/model/text.ts';
  import { perform } from '../actions/action.ts';
  import { SEARCH_ACTIONS } from '../actions/search.ts';
  import { until } from '../state/async.svelte.ts';
  import { getApp } from '../widgets/app-context.ts';

  const app = getApp();
  const { ui, panes, search } = app;
  const at = $derived(search.hits.indexOf(panes.active?.selected.at(-1) ?? '') + 1);

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    if (event.key === 'Escape') {
      if (search.text !== '') event.preventDefault();
      search.text = '';
    }
    if (event.key !== 'Enter') return;
    await until(() => !panes.active?.drawing.busy);
    // The picture that has just come is searched next.
    await until(() => !search.here.pending);
    const all = event.ctrlKey || event.metaKey;
    await perform(
      app,
      all ? SEARCH_ACTIONS.selectHits : event.shiftKey ? SEARCH_ACTIONS.previousHit : SEARCH_ACTIONS.nextHit,
    );
    if (all) ui.focus('graph');
  }
</script>

<div class="field" role="search">
  <input
    class="mono"
    aria-label="Search"
    aria-invalid={search.mistake !== undefined}
    placeholder="Search: 13, Load, name~^Store"
    title="Enter goes to the next match, and Ctrl+Enter selects them all"
    data-focus="search"
    spellcheck="false"
    bind:value={search.text}
    oninput={() => (ui.tool = 'Search')}
    {onkeydown}
  />
  {#if search.here.value}<span class="number">{at > 0 ? `${at}/` : ''}{grouped(search.hits.length)}</span>{/if}
</div>

<style>
  .field {
    position: relative;
    flex: 1 1 140px;
    max-width: 320px;
  }

  .field input {
    width: 100%;
    padding-right: 52px;
    font: 11px var(--mono);
  }

  .field input[aria-invalid='true'] {
    border-color: var(--removed);
    outline-color: var(--removed);
  }

  span {
    position: absolute;
    top: 4px;
    right: 8px;
  }
</style>
