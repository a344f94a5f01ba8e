<script lang="ts">
  import type { EdgeRow, NodeFacts } from '../../../src/analysis/node-details.ts';
  import { grouped, oneLine } from '../../../src/model/text.ts';
  import type { NodeRef } from '../../../src/workspace/tab-state.ts';
  import { perform } from '../../actions/action.ts';
  import { selectLoop } from '../../actions/loops-and-memory.ts';
  import { goToLiveRange } from '../../actions/navigation.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import JavaPosition from '../../widgets/JavaPosition.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Properties from '../../widgets/Properties.svelte';
  import Section from '../../widgets/Section.svelte';
  import JvmState from './JvmState.svelte';
  import Marks from './Marks.svelte';
  import MemorySlice from './MemorySlice.svelte';
  import NodeSamples from './NodeSamples.svelte';
  import OopMap from './OopMap.svelte';

  const app = getApp();
  const { pane, facts }: { pane: Pane; facts: NodeFacts } = $props();
  const changed = $derived(facts.properties.filter(({ before }) => before !== undefined));

  function showLoop(ref: NodeRef): void {
    app.ui.tool = 'Loops';
    void selectLoop(app, ref);
  }

  const rangeLink = $derived.by(() => {
    const { node, liveRange } = facts;
    if (!liveRange) return undefined;
    const onclick = (): Promise<void> => perform(app, { run: () => goToLiveRange(app, node.ref, liveRange.id) });
    return { name: liveRange.property, label: `${liveRange.property} ${liveRange.id}: show this live range`, onclick };
  });
</script>

{#snippet edge({ index, node, before }: EdgeRow)}
  <span class="number index">{index}</span>
  {#if before !== undefined}
    {#if before}<NodeButton node={before} />{:else}<span class="quiet">none</span>{/if}
    <span class="rewired" role="img" aria-label="became">→</span>
  {/if}
  {#if node}<NodeButton {node} />{:else}<span class="quiet">none</span>{/if}
{/snippet}

{#if facts.summary}<p class="mono summary">{facts.summary}</p>{/if}
{#if facts.loop}
  <p>
    {facts.loop.isInside ? 'In' : 'Leaves'}
    <button class="link" onclick={() => showLoop(facts.node.ref)}>{oneLine(facts.loop.title)}</button>
  </p>
{/if}
<Marks {pane} />
{#each facts.problems as problem, i (i)}<p class="fault">⚠ {problem}</p>{/each}
{#if facts.replacedBy}<p>Replaced by <NodeButton node={facts.replacedBy} /></p>{/if}
{#each facts.replaces as node (node.ref.id)}<p>Replaces <NodeButton {node} /></p>{/each}

{#if changed.length > 0}<Section title="Changed properties"><Properties rows={changed} /></Section>{/if}
<NodeSamples />
{#if facts.safepoint}<Section title="OOP map"><OopMap safepoint={facts.safepoint} /></Section>{/if}
{#if facts.heldBy.length > 0}
  <Section title="In the OOP maps of">
    <ExpandableList items={facts.heldBy}>
      {#snippet row({ node, slots })}
        <NodeButton {node} /> <code class="quiet">{slots.map(({ location }) => location).join(' ')}</code>
      {/snippet}
    </ExpandableList>
  </Section>
{/if}
{#if facts.memory}<Section title="Memory"><MemorySlice memory={facts.memory} /></Section>{/if}
{#if facts.state}<Section title="JVM state"><JvmState state={facts.state} /></Section>{/if}
{#if facts.inputs.length > 0}
  <Section title="Inputs">
    <ExpandableList items={facts.inputs}>
      {#snippet row(input)}
        {@render edge(input)}
        {const role = $derived(facts.inputRoles[input.index])}
        <span class="quiet clip role" title={role}>{role}</span>
      {/snippet}
    </ExpandableList>
  </Section>
{/if}
{#if facts.users.length > 0}
  <Section title="Users ({grouped(facts.users.length)})">
    <ExpandableList items={facts.users} row={edge} compact />
  </Section>
{/if}
<Section title="Properties"><Properties rows={facts.properties.slice(changed.length)} link={rangeLink} /></Section>
{#if facts.liveness.length > 0}
  <Section title="Liveness">
    <ExpandableList items={facts.liveness}>
      {#snippet row([title, ranges])}
        <span class="quiet">{title}</span>
        {#each ranges as id, i (i)}
          <button class="link mono" onclick={() => (pane.picked = { kind: 'range', id })}>L{id}</button>
        {/each}
      {/snippet}
    </ExpandableList>
  </Section>
{/if}
{#if facts.position.frames.length > 0}
  <Section title="Java position"><JavaPosition position={facts.position} /></Section>
{/if}

<style>
  p {
    padding: 0 var(--gap) 6px;
  }

  .summary {
    overflow-wrap: anywhere;
  }

  .role {
    flex: 1 1 6em;
    text-align: right;
  }

  .index {
    min-width: 14px;
  }
</style>
