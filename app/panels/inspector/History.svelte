<script lang="ts">
  import type { NodeRef } from '../../../src/workspace/tab-state.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import type { EventRow } from '../../protocol/reader.ts';
  import { AsyncList } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';

  const app = getApp();
  const { reader, dumps, workspace } = app;
  const { ref }: { ref: NodeRef } = $props();
  const bookkeeping = $derived(workspace.view?.comparison?.bookkeeping ?? false);
  const events = new AsyncList<EventRow, { ref: NodeRef; bookkeeping: boolean }>(
    () => ({ ref, bookkeeping, stamp: dumps.versionOf(ref.compilation)?.stamp }),
    (question, take) => reader.events(question, take),
    (question) => `${question.ref.compilation} ${question.ref.id}`,
  );
  const STYLES = {
    created: 'added',
    replaces: 'rewired',
    replaced: 'removed',
    removed: 'removed',
    rewired: 'rewired',
    changed: 'changed',
  };
</script>

{#if events.error}
  <p class="fault">{events.error}</p>
{:else if events.items.length === 0}
  <p class="quiet">Going through the phases…</p>
{/if}
<ExpandableList items={events.items}>
  {#snippet row({ phase, title, kind, node, other, replaces, details })}
    <button class="link" onclick={() => goToNode(app, node.ref, { ...node.ref, phase })}>{phase} {title}</button>
    <span>
      <span class={STYLES[kind]}>{kind}</span>
      {#if kind === 'created'}as <code>{node.label}</code>{/if}
      {#if other}{kind === 'created' ? 'from' : 'by'}
        <NodeButton node={other} onclick={() => goToNode(app, other.ref)} />{/if}
      {#if kind === 'created' && replaces.length > 0}in place of{/if}
      {#each replaces as earlier (earlier.ref.id)}
        <NodeButton node={earlier} onclick={() => goToNode(app, earlier.ref)} />
      {/each}
      <span class="quiet">{details}</span>
    </span>
  {/snippet}
</ExpandableList>
