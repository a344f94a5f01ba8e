<script lang="ts">
  import type { NodeFacts } from '../../../src/analysis/node-details.ts';
  import { grouped } from '../../../src/model/text.ts';
  import { CHANGE_SIGNS } from '../../../src/render/theme.ts';
  import { EXTRACT_ACTIONS } from '../../actions/extract.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import NodeName from '../../widgets/NodeName.svelte';

  const { pane, facts }: { pane: Pane; facts?: NodeFacts } = $props();
</script>

<div class="strip">
  {#if facts}
    <h2 class="clip" aria-live="polite"><NodeName node={facts.node} /></h2>
    {#each facts.changes as change (change)}<span class="tag {change}">{CHANGE_SIGNS[change]} {change}</span>{/each}
    {#if pane.selected.length > 1}<span class="number">and {grouped(pane.selected.length - 1)} more</span>{/if}
    <span class="number id">id:{facts.node.ref.id}</span>
  {:else}
    <h2 class="quiet">Not here</h2>
  {/if}
</div>
{#if pane.selected.length > 0}
  <div class="actions">
    <ActionButton action={EXTRACT_ACTIONS.extract} text="Extract" outlined />
    {#if pane.selected.length === 2}<ActionButton action={EXTRACT_ACTIONS.paths} text="Paths" outlined />{/if}
    <ActionButton action={EXTRACT_ACTIONS.inputs} text="+ Inputs" outlined />
    <ActionButton action={EXTRACT_ACTIONS.users} text="+ Users" outlined />
    <ActionButton action={EXTRACT_ACTIONS.expand} text="More…" outlined />
    <ActionButton action={EXTRACT_ACTIONS.hide} text="Hide" outlined />
  </div>
{/if}

<style>
  h2 {
    font: 700 12.5px var(--mono);
  }

  .id {
    margin-left: auto;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 0 var(--gap) 6px;
    font-size: 11.5px;
  }
</style>
