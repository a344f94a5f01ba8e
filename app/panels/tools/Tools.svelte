<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { WINDOW_ACTIONS } from '../../actions/window.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import { offeredPanels } from './registry.ts';

  const app = getApp();
  const { ui, panes } = app;
  const panels = $derived(offeredPanels(app).filter(({ name }) => name === ui.tool));

  $effect(() => {
    if (panels.length === 0) ui.tool = undefined;
  });
</script>

{#each panels as panel (panel.name)}
  <div class="column" role="tabpanel" aria-label={panel.name}>
    <div class="strip title">
      <h2 class="heading">{panel.name}</h2>
      <span class="clip grow quiet" title={panel.purpose}>{panel.purpose}</span>
      <ActionButton action={WINDOW_ACTIONS.closePanel} icon={X} />
    </div>
    <div class="column content">
      {#if panel.needsGraph === false}
        <panel.component />
      {:else if panes.graphRef}
        <panel.component graphRef={panes.graphRef} />
      {/if}
    </div>
  </div>
{/each}

<style>
  .title {
    min-height: 29px;
    padding-block: 0;
    padding-right: 2px;
    border-bottom: 1px solid var(--border);
    background: var(--bar);
    font-size: 11px;
  }

  h2 {
    color: var(--text);
  }

  .content {
    flex: 1;
    height: 0;
  }
</style>
