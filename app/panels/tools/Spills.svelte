<script lang="ts">
  import type { SpillRow } from '../../../src/analysis/back-end.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { count, oneLine } from '../../../src/model/text.ts';
  import { frequencyText } from '../../../src/render/scene/annotations.ts';
  import { perform } from '../../actions/action.ts';
  import { goToLiveRange, NAVIGATION_ACTIONS, showNodes } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';

  const app = getApp();
  const { notices, reader, phaseList, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const copies = new AsyncValue(notices, () => graphRef, reader.spills);
  let moves = $state(false);
  const items = $derived((copies.value ?? []).filter(({ kind }) => moves || kind !== 'move'));

  function pick({ node, liveRange }: SpillRow, { target }: Event): void {
    const isOnRange = target instanceof Element && target.matches('.range');
    if (isOnRange && liveRange !== undefined) void perform(app, { run: () => goToLiveRange(app, node.ref, liveRange) });
    else showNodes(app, [node.ref]);
  }
</script>

{#if copies.value?.length === 0}
  <p class="note">This phase has no spill copies. C2 adds them during register allocation, where it needs them.</p>
  {#if graphRef.phase < phaseList.items.length}
    <div class="strip">
      <ActionButton action={NAVIGATION_ACTIONS.lastPhase} text="Go to {phaseList.items.at(-1)?.name}" outlined />
    </div>
  {/if}
{:else if copies.value}
  <div class="strip">
    <span class="quiet grow clip">{count(items.length, 'copy', 'copies')}, hottest first</span>
    <label><input type="checkbox" bind:checked={moves} />Register moves</label>
  </div>
  <List label="Spill copies" {items} current={items.findIndex(({ node }) => inspection.isSelected(node))} onpick={pick}>
    {#snippet row({ node, kind, from, to, block, frequency, liveRange })}
      <span class="number frequency" title="Frequency of the block">
        {frequency === null ? '' : frequencyText(frequency)}
      </span>
      <span class="number">{block === null ? '' : oneLine(`B${block}`)}</span>
      <span class="clip grow mono" title={node.label}>{kind} {oneLine(`${from ?? '?'} → ${to ?? '?'}`)}</span>
      {#if liveRange !== undefined}<span class="number range" title="Show this live range">L{liveRange}</span>{/if}
      <span class="number">{node.label.split(' ')[0]}</span>
    {/snippet}
  </List>
{/if}

<style>
  .frequency {
    min-width: 40px;
    color: var(--text);
  }

  .range {
    color: var(--accent);
    cursor: pointer;
  }
</style>
