<script lang="ts">
  import type { LoopEvent } from '../../../src/analysis/loop-history.ts';
  import type { BoundLink, LoopDescription } from '../../../src/analysis/loops.ts';
  import { classCountText, NO_OBSTACLE_TEXT, presentClasses, vectorCountText } from '../../../src/dialect/loop-text.ts';
  import { count, oneLine } from '../../../src/model/text.ts';
  import type { NodeRef } from '../../../src/workspace/tab-state.ts';
  import { LOOP_AND_MEMORY_ACTIONS, selectLoop } from '../../actions/loops-and-memory.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import { AsyncList } from '../../state/async.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import JavaPosition from '../../widgets/JavaPosition.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Section from '../../widgets/Section.svelte';

  const app = getApp();
  const { reader, dumps } = app;
  const { loop }: { loop: LoopDescription } = $props();
  const { ref } = $derived(loop.head);
  const reasons = $derived([...loop.trapReasons].map(([reason, amount]) => `${amount} ${reason}`).join(', '));
  const events = new AsyncList<LoopEvent, { ref: NodeRef }>(
    () => ({ ref, stamp: dumps.versionOf(ref.compilation)?.stamp }),
    (question, take) => reader.loopEvents(question.ref, take),
    (question) => question.ref.compilation,
  );

  function goTo({ phase, kind, head }: LoopEvent): void {
    goToNode(app, { ...ref, phase: kind === 'removed' ? phase - 1 : phase, id: head });
  }
</script>

{#snippet bound(value: BoundLink | null)}
  {#if value?.constant}<code>{value.constant}</code>{:else if value?.node}<NodeButton node={value.node} />{:else}
    <span class="quiet">unknown</span>
  {/if}
{/snippet}

<div class="scroll" role="region" aria-label="Chosen loop">
  <div class="strip">
    <span class="grow clip"><NodeButton node={loop.head} /></span>
    <ActionButton action={LOOP_AND_MEMORY_ACTIONS.extractLoop} text="Extract" outlined />
  </div>
  <dl>
    <dt>Kind</dt>
    <dd>{loop.kind}{loop.role ? `, ${loop.role}` : ''}{loop.endless ? ', endless' : ''}, depth {loop.depth}</dd>
    {#if loop.stride !== null || loop.start || loop.kind.endsWith('counted')}
      <dt>Counter</dt>
      <dd>from {@render bound(loop.start)} to {@render bound(loop.limit)}, stride {loop.stride ?? 'unknown'}</dd>
    {/if}
    <dt>Holds</dt>
    <dd class="counts">
      <button class="link" onclick={() => selectLoop(app, ref)}>{count(loop.counts.nodes, 'node')}</button>
      {#each presentClasses(loop.counts) as { nodeClass, amount } (nodeClass)}
        <button
          class="link"
          title={nodeClass === 'trap' ? oneLine(reasons) : undefined}
          onclick={() => selectLoop(app, ref, nodeClass)}
        >
          {classCountText(nodeClass, amount)}
        </button>
      {/each}
      {#if loop.counts.rangeChecks === 0}<span>no range check</span>{/if}
    </dd>
    {#if loop.vectors.length > 0}
      <dt>Vectors</dt>
      <dd>
        {#each loop.vectors as vectors, i (i)}<div>{oneLine(vectorCountText(vectors))}</div>{/each}
      </dd>
    {:else if loop.vectorObstacles}
      <dt>Vectors</dt>
      <dd>
        {#each loop.vectorObstacles as { kind, text, node }, i (kind)}
          <div>{i === 0 ? 'none, probably because' : 'and because'} {oneLine(text)}: <NodeButton {node} /></div>
        {:else}
          none, and {NO_OBSTACLE_TEXT}
        {/each}
      </dd>
    {/if}
    <dt>Position</dt>
    <dd><JavaPosition position={loop.position} /></dd>
  </dl>
  <Section title="What was done to it">
    {#if events.error}
      <p class="fault">{events.error}</p>
    {:else if events.items.length === 0}
      <p class="quiet">Going through the phases…</p>
    {/if}
    <ExpandableList items={events.items}>
      {#snippet row(event)}
        <button class="link" title={event.title} onclick={() => goTo(event)}>Phase {event.phase}</button>
        <span class="event">{event.text}</span>
      {/snippet}
    </ExpandableList>
  </Section>
</div>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 10px;
    padding: 0 var(--gap) 6px;
  }

  dt {
    color: var(--quiet);
  }

  .event {
    flex: 1 1 0;
  }

  .counts {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
  }
</style>
