<script lang="ts">
  import { goToNode } from '../../actions/navigation.ts';
  import { Stream } from '../../state/answers.svelte.ts';
  import { subjectOf } from '../../state/phase-list.svelte.ts';
  import { reader } from '../../state/reader.ts';
  import type { NodeRef } from '../../../src/workspace/tab-state.ts';
  import { workspace } from '../../state/workspace.svelte.ts';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Some from '../../widgets/Some.svelte';
  import type { EventRow } from '../../protocol/reader.ts';

  const { ref }: { ref: NodeRef } = $props();
  const bookkeeping = $derived(workspace.view?.comparison?.bookkeeping ?? false);
  const events = new Stream<EventRow, { ref: NodeRef; bookkeeping: boolean }>(
    () => ({ ref, bookkeeping, stamp: subjectOf(ref.compilation)?.stamp }),
    (question, take) => reader.events(question, take),
    (question) => `${question.ref.compilation} ${question.ref.id}`,
  );
  const STYLES = { created: 'added', replaced: 'removed', removed: 'removed', rewired: 'rewired', changed: 'changed' };
</script>

{#if events.error}
  <p class="fault">{events.error}</p>
{:else if events.items.length === 0}
  <p class="quiet">Going through the phases…</p>
{/if}
<Some items={events.items}>
  {#snippet row({ phase, title, kind, node, other, details })}
    <button class="link" onclick={() => goToNode(node.ref, { ...node.ref, phase })}>{phase} {title}</button>
    <span>
      <span class={STYLES[kind]}>{kind}</span>
      {#if kind === 'created'}as <code>{node.label}</code>{/if}
      {#if other}{kind === 'created' ? 'from' : 'by'}
        <NodeButton node={other} onclick={() => goToNode(other.ref)} />{/if}
      <span class="quiet">{details}</span>
    </span>
  {/snippet}
</Some>
