<script lang="ts">
  import type { MemoryLinks } from '../../../src/analysis/explain.ts';
  import type { NodeLink } from '../../../src/analysis/loaded-phase.ts';
  import { sliceText } from '../../../src/dialect/memory.ts';
  import { oneLine } from '../../../src/model/text.ts';
  import { LOOP_AND_MEMORY_ACTIONS } from '../../actions/loops-and-memory.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';

  const { memory }: { memory: MemoryLinks } = $props();
</script>

{#snippet nodes(title: string, items: readonly NodeLink[])}
  <p class="quiet">
    {title}{items.length === 0 ? ' nothing' : ''}{memory.isPartial
      ? ' in this part of the graph (the rest is unknown)'
      : ''}
  </p>
  <ExpandableList {items} compact>
    {#snippet row(node)}<NodeButton {node} />{/snippet}
  </ExpandableList>
{/snippet}

<div class="slice">
  <code class="grow">{oneLine(sliceText(memory.slice))}</code>
  <ActionButton action={LOOP_AND_MEMORY_ACTIONS.extractSlice} text="Extract slice" outlined />
</div>
{@render nodes(memory.readers ? 'Follows' : 'May see', memory.sources)}
{#if memory.readers}{@render nodes('May be seen by', memory.readers)}{/if}

<style>
  .slice {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  code {
    overflow-wrap: anywhere;
  }
</style>
