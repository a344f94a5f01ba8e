<script lang="ts">
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { goToPhase, showNodes } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';

  const app = getApp();
  const { dumps, notices, reader, phaseList, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const answer = new AsyncValue(
    notices,
    () => [graphRef, dumps.versionOf(graphRef.compilation)] as const,
    async ([asked]) => await reader.safepoints(asked),
  );
</script>

{#if Array.isArray(answer.value)}
  {const items = $derived(answer.value)}
  <List
    label="Safepoints"
    {items}
    current={items.findIndex(({ node }) => inspection.isSelected(node))}
    onpick={({ node }) => showNodes(app, [node.ref])}
  >
    {#snippet row({ node, offset, position, slots })}
      <span class="number offset" title="Code offset">{offset === null ? '' : `0x${offset.toString(16)}`}</span>
      <div class="grow mono">
        <p class="clip"><NodeName {node} /></p>
        <p class="clip quiet" title={position}>{position}</p>
        <p>
          {slots.map(({ location, kind }) => (kind === 'oop' ? location : `${location} (${kind})`)).join(', ') ||
            'no references'}
        </p>
      </div>
    {/snippet}
  </List>
{:else if answer.value}
  {const { position, explanation } = $derived(answer.value)}
  <p class="note">
    {position === null && dumps.compilation(graphRef.compilation)?.isArriving
      ? 'This compilation is still arriving. Its OOP maps come with its last phase.'
      : explanation}
  </p>
  {#if position !== null}
    <div class="strip">
      <button class="outlined" onclick={() => goToPhase(app, position)}>
        Go to {phaseList.items[position - 1]?.name}
      </button>
    </div>
  {/if}
{/if}

<style>
  .offset {
    align-self: start;
    min-width: 38px;
    padding-top: 4px;
  }

  div.grow {
    padding: 3px 0;
  }
</style>
