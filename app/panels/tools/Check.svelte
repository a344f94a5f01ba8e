<script lang="ts">
  import { count } from '../../../src/model/text.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import { Stream } from '../../state/answers.svelte.ts';
  import { isSelected } from '../../state/inspection.svelte.ts';
  import { subjectOf } from '../../state/phase-list.svelte.ts';
  import { reader } from '../../state/reader.ts';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import type { ProblemRow } from '../../protocol/reader.ts';

  const { graphRef }: { graphRef: GraphRef } = $props();
  const problems = new Stream<ProblemRow, { key: string }>(
    () => subjectOf(graphRef.compilation),
    (subject, take) => reader.problems(subject, take),
  );
  const { items, status, error } = $derived(problems);
</script>

<p class={['note', { fault: error }]}>
  {#if error}
    {error}
  {:else if status === 'running'}
    Checking every phase…
  {:else if items.length === 0}
    No phase of this compilation has a problem.
  {:else}
    {count(items.length, 'problem')}, each at the phase in which it appears.
  {/if}
</p>
<List
  label="Problems"
  {items}
  current={items.findIndex(({ node }) => isSelected(node))}
  onpick={({ node }) => goToNode(node.ref)}
>
  {#snippet row({ node, phase, message })}
    <div class="grow">
      <p class="clip"><code><NodeName {node} /></code> <span class="quiet">in {node.ref.phase} {phase}</span></p>
      <p>{message}</p>
    </div>
  {/snippet}
</List>

<style>
  div {
    padding: 3px 0;
  }
</style>
