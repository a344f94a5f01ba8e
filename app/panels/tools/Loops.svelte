<script lang="ts">
  import { hottestFirst } from '../../../src/analysis/loop-order.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { classCountText, loopTitle } from '../../../src/dialect/loop-text.ts';
  import { grouped, oneLine, percent } from '../../../src/model/text.ts';
  import { selectLoop } from '../../actions/loops-and-memory.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import LoopDetails from './LoopDetails.svelte';

  const app = getApp();
  const { notices, reader, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const answer = new AsyncValue(notices, () => graphRef, reader.loops);
  const loops = $derived(answer.value?.loops ?? []);
  let bySamples = $state(false);
  const items = $derived(bySamples ? hottestFirst(loops) : loops);
  const head = $derived(inspection.details.value?.facts?.loop?.head.ref);
  const current = $derived(
    items.findIndex((loop) => loop.head.ref.id === head?.id && loop.head.ref.phase === head.phase),
  );
</script>

{#if answer.value?.note}
  <p class="note">{answer.value.note}</p>
{/if}
{#if items.length > 0}
  {#if items[0].samples}
    <div class="strip"><label><input type="checkbox" bind:checked={bySamples} />Hottest first</label></div>
  {/if}
  <div class="column tree" style:--rows={items.length}>
    <List label="Loops" {items} {current} onpick={(loop) => selectLoop(app, loop.head.ref)}>
      {#snippet row({ counts, stride, position, ...loop })}
        <span class="title" style:padding-left="{Math.min(loop.depth - 1, 8) * 10}px">
          {oneLine(loopTitle(loop, loop.idx))}
        </span>
        {#if stride !== null}<span class="number" title="Stride">{stride > 0 ? '+' : ''}{stride}</span>{/if}
        <span class="quiet clip grow">{oneLine(position.frames.at(0)?.method?.replace(/.*::/, '') ?? '')}</span>
        {#if loop.endless}<span class="tag" title="No branch and no trap leaves it">endless</span>{/if}
        {#if counts.vectors > 0}<span class="tag" title={classCountText('vector', counts.vectors)}>vector</span>{/if}
        {#if counts.rangeChecks > 0}
          <span class="tag" title={classCountText('range-check', counts.rangeChecks)}>range check</span>
        {/if}
        {#if loop.samples}<strong title="Estimated share of the samples">{percent(loop.samples.percent)}</strong>{/if}
        <span class="number" title="Nodes">{grouped(counts.nodes)}</span>
      {/snippet}
    </List>
  </div>
  {#if current >= 0}
    <LoopDetails loop={items[current]} />
  {:else}
    <p class="note">Pick a loop to select its nodes, and to see what it holds and what was done to it.</p>
  {/if}
{/if}

<style>
  .tree {
    flex: none;
    height: min(45%, calc(var(--rows) * var(--row) + 1px));
    border-bottom: 1px solid var(--border);
  }

  .title {
    white-space: nowrap;
  }
</style>
