<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { getApp } from '../../widgets/app-context.ts';
  import { TOOL_PANELS } from './registry.ts';

  const { ui, panes } = getApp();
</script>

<Tabs.Root class="column" bind:value={ui.tool}>
  <Tabs.List class="tool-tabs" aria-label="Panels">
    {#each TOOL_PANELS as panel (panel.name)}
      <Tabs.Trigger value={panel.name} data-focus={panel.name === ui.tool ? 'tool' : undefined}>
        {panel.name}
      </Tabs.Trigger>
    {/each}
  </Tabs.List>
  {#each TOOL_PANELS as panel (panel.name)}
    <Tabs.Content value={panel.name} class="tool" tabindex={-1}>
      {#if panel.name === ui.tool}
        <div class="column">
          {#if panel.needsGraph === false}
            <panel.component />
          {:else if panes.graphRef}
            <panel.component graphRef={panes.graphRef} />
          {/if}
        </div>
      {/if}
    </Tabs.Content>
  {/each}
</Tabs.Root>

<style>
  :global {
    .tool-tabs {
      display: flex;
      flex: none;
      flex-wrap: wrap;
      border-bottom: 1px solid var(--border);
      background: var(--bar);
      font-size: 11.5px;
    }

    .tool-tabs button {
      flex: 1 0 auto;
      justify-content: center;
      height: 27px;
      padding: 0 2px;
      border: 0;
      border-radius: 0;
      color: var(--quiet);
    }

    .tool-tabs button[aria-selected='true'] {
      box-shadow: inset 0 -2px var(--accent);
      color: var(--text);
    }

    .tool {
      flex: 1;
      min-height: 0;
      outline: none;
    }
  }
</style>
