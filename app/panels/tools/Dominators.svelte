<script lang="ts">
  import type { DominatorRow } from '../../../src/analysis/dominators.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { blockLabel } from '../../../src/dialect/listing.ts';
  import { count, oneLine } from '../../../src/model/text.ts';
  import { CHANGE_SIGNS } from '../../../src/render/theme.ts';
  import { showNodes } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';

  const app = getApp();
  const { notices, reader, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const trees = new AsyncValue(notices, () => graphRef, reader.dominators);
  let wantsEarlier = $state(false);
  const isEarlier = $derived(wantsEarlier && trees.value?.before !== undefined);
  const tree = $derived(isEarlier ? trees.value?.before : trees.value?.now);
  const items = $derived(tree?.rows ?? []);

  function idomText({ idom, change, otherIdom }: DominatorRow): string {
    const own = idom === null ? 'entry' : `under ${blockLabel(idom)}`;
    if (change !== 'rewired') return own;
    return `${own}, ${isEarlier ? 'later' : 'was'} ${otherIdom ? blockLabel(otherIdom) : 'the entry'}`;
  }
</script>

{#if tree}
  <div class="strip">
    <span class="quiet grow clip">{count(items.length, tree.estimated ? 'estimated block' : 'block')}</span>
    {#if trees.value?.before}
      <div class="choice" role="group" aria-label="Phase of the tree">
        <button aria-pressed={isEarlier} onclick={() => (wantsEarlier = true)}>Before</button>
        <button aria-pressed={!isEarlier} onclick={() => (wantsEarlier = false)}>After</button>
      </div>
    {/if}
  </div>
  <List
    label="Dominator tree"
    {items}
    current={items.findIndex(({ leader }) => leader && inspection.isSelected(leader))}
    onpick={({ leader }) => leader && showNodes(app, [leader.ref])}
  >
    {#snippet row(item)}
      <span class="guides" style:width="{Math.min(item.indent, 10) * 10}px"></span>
      <span class="mono {item.change ?? ''}" title="Dominates {count(item.size - 1, 'other block')}">
        {item.change ? `${CHANGE_SIGNS[item.change]} ` : ''}{blockLabel(item.block)}
      </span>
      <span class="number">{idomText(item)}</span>
      <span class={['clip grow', { quiet: !item.heads }]}>{oneLine(item.heads ?? item.leader?.label ?? '')}</span>
      {#if item.loopDepth > 0}<span class="number" title="Loop depth">↻{item.loopDepth}</span>{/if}
    {/snippet}
  </List>
{/if}

<style>
  .guides {
    flex: none;
    align-self: stretch;
    margin-right: -4px;
    background: repeating-linear-gradient(to right, transparent 0 3px, var(--border) 3px 4px, transparent 4px 10px);
  }

  .mono {
    white-space: nowrap;
  }
</style>
