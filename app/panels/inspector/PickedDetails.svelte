<script lang="ts">
  import { showNodes } from '../../actions/navigation.ts';
  import { Answer } from '../../state/answers.svelte.ts';
  import { reader } from '../../state/reader.ts';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Properties from '../../widgets/Properties.svelte';
  import Section from '../../widgets/Section.svelte';
  import Some from '../../widgets/Some.svelte';
  import type { BlockOrRange } from '../../../src/analysis/back-end.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';

  const { graphRef, picked }: { graphRef: GraphRef; picked: BlockOrRange } = $props();
  const answer = new Answer(
    () => [graphRef, picked] as const,
    (question) => reader.inspectBlockOrRange(...question),
  );
</script>

{#if answer.value}
  {const { title, properties, nodes } = $derived(answer.value)}
  <div class="strip">
    <h2 class="clip grow">{title}</h2>
    <button class="outlined" onclick={() => showNodes(nodes.map(({ ref }) => ref))}>Select its nodes</button>
  </div>
  <div class="scroll">
    <Section title="Properties"><Properties rows={properties} /></Section>
    <Section title={picked.kind === 'block' ? 'Nodes' : 'Defined by'}>
      <Some items={nodes}>
        {#snippet row(node)}<NodeButton {node} />{/snippet}
      </Some>
    </Section>
  </div>
{:else if !answer.pending}
  <p class="note">This {picked.kind} is not in this phase.</p>
{/if}
