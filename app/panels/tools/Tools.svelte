<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { panes } from '../../state/panes.svelte.ts';
  import { TOOLS, ui, type Tool } from '../../state/ui.svelte.ts';
  import Changes from './Changes.svelte';
  import Check from './Check.svelte';
  import Code from './Code.svelte';
  import Filters from './Filters.svelte';
  import Maps from './Maps.svelte';
  import Phase from './Phase.svelte';
  import Search from './Search.svelte';
  import Spills from './Spills.svelte';

  const PANELS = { Phase, Changes, Search, Code, Maps, Spills, Check };
</script>

<Tabs.Root class="column" bind:value={() => ui.tool, (tool) => (ui.tool = tool as Tool)}>
  <Tabs.List class="tool-tabs" aria-label="Panels">
    {#each TOOLS as tool (tool)}
      <Tabs.Trigger value={tool} data-focus={tool === ui.tool ? 'tool' : undefined}>{tool}</Tabs.Trigger>
    {/each}
  </Tabs.List>
  {#each TOOLS as tool (tool)}
    <Tabs.Content value={tool} class="tool" tabindex={-1}>
      {#if tool === ui.tool}
        <div class="column">
          {#if tool === 'Filters'}
            <Filters />
          {:else if panes.graphRef}
            {const Panel = $derived(PANELS[tool])}
            <Panel graphRef={panes.graphRef} />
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
