<script lang="ts">
  import type { BlockOrRange } from '../../../src/analysis/back-end.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { showNodes } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Properties from '../../widgets/Properties.svelte';
  import Section from '../../widgets/Section.svelte';

  const app = getApp();
  const { notices, reader } = app;
  const { graphRef, picked }: { graphRef: GraphRef; picked: BlockOrRange } = $props();
  const answer = new AsyncValue(
    notices,
    () => [graphRef, picked] as const,
    (question) => reader.inspectBlockOrRange(...question),
  );
</script>

{#if answer.value}
  {const { title, properties, nodes } = $derived(answer.value)}
  <div class="strip">
    <h2 class="clip grow">{title}</h2>
    <button
      class="outlined"
      onclick={() =>
        showNodes(
          app,
          nodes.map(({ ref }) => ref),
        )}
    >
      Select its nodes
    </button>
  </div>
  <div class="scroll">
    <Section title="Properties"><Properties rows={properties} /></Section>
    <Section title={picked.kind === 'block' ? 'Nodes' : 'Defined by'}>
      <ExpandableList items={nodes}>
        {#snippet row(node)}<NodeButton {node} />{/snippet}
      </ExpandableList>
    </Section>
  </div>
{:else if !answer.pending}
  <p class="note">This {picked.kind} is not in this phase.</p>
{/if}
