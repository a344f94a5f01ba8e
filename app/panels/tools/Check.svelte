<script lang="ts">
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { count } from '../../../src/model/text.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import type { ProblemRow } from '../../protocol/reader.ts';
  import { AsyncList } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';

  const app = getApp();
  const { reader, dumps, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const problems = new AsyncList<ProblemRow, { key: string }>(
    () => dumps.versionOf(graphRef.compilation),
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
  current={items.findIndex(({ node }) => inspection.isSelected(node))}
  onpick={({ node }) => goToNode(app, node.ref)}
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
