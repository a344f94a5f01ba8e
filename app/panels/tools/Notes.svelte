<script lang="ts">
  import { refKey } from '../../../src/workspace/tab-state.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { shortTitle } from '../../state/compilation-titles.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';

  const app = getApp();
  const { notices, reader, dumps, workspace, inspection } = app;
  let filter = $state('');

  const marks = $derived(
    workspace.current.marks.filter(({ node }) => node.phase <= (dumps.compilation(node.compilation)?.phaseCount ?? 0)),
  );
  const nodes = new AsyncValue(
    notices,
    () => marks.map(({ node }) => node),
    async (refs) => new Map((await reader.markedNodes(refs)).map((one) => [refKey(one.node.ref), one])),
  );
  const items = $derived.by(() => {
    const words = filter.toLowerCase().split(/\s+/);
    return marks.flatMap(({ node: ref, color, note = '' }) => {
      const { node, phase } = nodes.value?.get(refKey(ref)) ?? {};
      const compilation = dumps.compilation(ref.compilation);
      if (!node || !compilation) return [];
      const place = `${shortTitle(compilation)} · ${ref.phase} ${phase}`;
      const text = `${note} ${node.label} ${place}`.toLowerCase();
      return words.every((word) => text.includes(word)) ? { node, color, note, place } : [];
    });
  });
</script>

{#if marks.length === 0}
  <p class="note">Select a node and press <kbd>N</kbd> to write a note on it, or <kbd>C</kbd> to colour it.</p>
{:else}
  <div class="strip">
    <input class="grow" aria-label="Filter the notes" placeholder="Filter the notes" bind:value={filter} />
  </div>
  {#if items.length === 0 && !nodes.pending}<p class="note">No note matches.</p>{/if}
{/if}
<List
  label="Notes"
  {items}
  current={items.findIndex(({ node }) => inspection.isSelected(node))}
  onpick={({ node }) => goToNode(app, node.ref)}
>
  {#snippet row({ node, color, note, place })}
    <div class="grow" style:border-color={color}>
      <p class="clip" title={place}><code><NodeName {node} /></code> <span class="quiet">{place}</span></p>
      <p class="text">{note}</p>
    </div>
  {/snippet}
</List>

<style>
  div.grow {
    margin: 3px 0;
    padding-left: 6px;
    border-left: 4px solid transparent;
  }

  .text {
    overflow-wrap: anywhere;
  }
</style>
