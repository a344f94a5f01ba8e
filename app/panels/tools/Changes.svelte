<script lang="ts">
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { CHANGE_SIGNS } from '../../../src/render/theme.ts';
  import { COMPARE_ACTIONS } from '../../actions/compare.ts';
  import { showNodes } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import CountsText from '../../widgets/CountsText.svelte';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';

  const app = getApp();
  const { panes, notices, reader, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const groups = new AsyncValue(notices, () => graphRef, reader.changes);
  const items = $derived((groups.value ?? []).flatMap((group) => [group, ...group.nodes]));
</script>

{#if !graphRef.comparison}
  <p class="note">
    Compare two phases to list the nodes that differ. Shift+click in the list of phases chooses any two.
  </p>
  <div class="strip">
    <ActionButton action={COMPARE_ACTIONS.previous} text="Compare with the previous phase" outlined />
  </div>
{:else if !panes.active?.drawn?.compared}
  <p class="note">One of the two phases is incomplete, so what changed is not known.</p>
{:else if groups.value?.length === 0}
  <p class="note">No node differs.</p>
{/if}
<List
  label="Changes"
  {items}
  current={items.findIndex((item) => 'node' in item && inspection.isSelected(item.node))}
  skips={(item) => 'opcode' in item}
  onpick={(item) => 'node' in item && showNodes(app, [item.node.ref])}
>
  {#snippet row(item)}
    {#if 'opcode' in item}
      <b class="clip grow">{item.opcode}</b>
      <CountsText counts={item.counts} />
    {:else}
      <span class="signs mono">
        {#each item.changes as change (change)}<b class={change} title={change}>{CHANGE_SIGNS[change]}</b>{/each}
      </span>
      <span class="clip mono">
        <NodeName node={item.node} />
        <span class="quiet" title={item.gist}>{item.gist}</span>
      </span>
    {/if}
  {/snippet}
</List>

<style>
  .signs {
    flex: 0 0 22px;
    text-align: right;
  }
</style>
