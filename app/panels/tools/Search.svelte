<script lang="ts">
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { count } from '../../../src/model/text.ts';
  import { showNodes } from '../../actions/navigation.ts';
  import { SEARCH_ACTIONS } from '../../actions/search.ts';
  import { SCOPES } from '../../state/search.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import NodeName from '../../widgets/NodeName.svelte';
  import PhaseHits from './PhaseHits.svelte';

  const app = getApp();
  const { ui, inspection, search, panes } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();
  const hits = $derived(search.here.value ?? []);
  const removed = $derived(hits.filter(({ isRemoved }) => isRemoved).length);

  const EXAMPLES = [
    ['Load', 'Text in the label or any property'],
    ['13', 'The node with this idx'],
    ['name=AddI', 'An exact value'],
    ['name~^Store', 'A regular expression'],
    ['has:oopmap', 'Nodes with a property'],
    ['B12 or L12', 'A block, a live range'],
    ['Phi not (has:reg)', 'All terms must hold'],
    ['input(name=Parm)', 'By an input; or user(…)'],
    ['loop(name=Phi)', 'In the loop of a match; has:loop for any loop'],
    ['dominated(13)', 'Reached only through a match; or dominates(…)'],
  ];
</script>

<div class="strip">
  <div class="choice" role="group" aria-label="Where to search">
    {#each Object.entries(SCOPES) as [scope, title] (scope)}
      <button aria-pressed={search.scope === scope} onclick={() => (search.scope = scope as keyof typeof SCOPES)}>
        {title}
      </button>
    {/each}
  </div>
  <span class="grow"></span>
  <ActionButton action={SEARCH_ACTIONS.selectHits} text="Select" outlined />
  <ActionButton action={SEARCH_ACTIONS.extractHits} text="Extract" outlined />
</div>
{#if search.mistake}
  {const { offset, reason } = $derived(search.mistake)}
  <div class="note" role="alert">
    <p class="fault">{reason}</p>
    <pre>{search.text.slice(0, offset)}<mark>{search.text[offset] ?? ' '}</mark>{search.text.slice(offset + 1)}</pre>
  </div>
{:else if search.text.trim() === ''}
  <dl class="note scroll">
    {#each panes.active?.drawn?.features.queryExamples ?? EXAMPLES as [query, meaning] (query)}
      <dt><button class="link mono" onclick={() => ((search.text = query), ui.focus('search'))}>{query}</button></dt>
      <dd>{meaning}</dd>
    {/each}
  </dl>
{:else if search.scope !== 'phase'}
  <PhaseHits {graphRef} />
{:else}
  <p class="note total">
    {count(hits.length - removed, 'match', 'matches')} in this phase{removed > 0
      ? `, and ${removed} among the removed nodes`
      : ''}. {hits.length === 0 ? search.hint : ''}
  </p>
  <List
    label="Matches"
    items={hits}
    current={hits.findIndex(({ node }) => inspection.isSelected(node))}
    onpick={({ node }) => showNodes(app, [node.ref])}
  >
    {#snippet row({ node, details, isRemoved })}
      {#if isRemoved}<span class="tag removed">removed</span>{/if}
      <span class="clip mono"><NodeName {node} /> <span class="quiet">{details}</span></span>
    {/snippet}
  </List>
{/if}

<style>
  .strip {
    flex-wrap: wrap;
    gap: 3px;
    font-size: 11.5px;
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    gap: 4px 12px;
  }

  .total {
    padding-block: 0 4px;
  }

  pre {
    color: var(--text);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    background: var(--removed);
    color: var(--on-accent);
  }
</style>
