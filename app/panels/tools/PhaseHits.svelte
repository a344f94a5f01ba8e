<script lang="ts">
  import { count, grouped } from '../../../src/model/text.ts';
  import type { PhaseRef } from '../../../src/workspace/tab-state.ts';
  import { goToNode } from '../../actions/navigation.ts';
  import { menuTitle } from '../../state/compilation-titles.ts';
  import { matchRangesOf } from '../../state/match-ranges.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';

  const app = getApp();
  const { dumps, workspace, search } = app;
  const { graphRef }: { graphRef: PhaseRef } = $props();
  const { items: searched, status, error } = $derived(search.everywhere);
  const ranges = $derived(matchRangesOf(searched));
  const most = $derived(ranges.reduce((largest, one) => Math.max(largest, one.count), 1));
  const items = $derived(
    ranges.flatMap((one) => (one.startsCompilation && search.scope === 'dump' ? [one.compilation, one] : [one])),
  );
  const current = $derived(
    items.findIndex(
      (one) =>
        typeof one !== 'string' &&
        one.compilation === graphRef.compilation &&
        one.phase <= graphRef.phase &&
        graphRef.phase <= one.last,
    ),
  );
</script>

<p class="strip quiet">
  {#if error}
    <span class="fault">{error}</span>
  {:else if search.phasesToSearch === 0}
    The search starts when the dump is indexed.
  {:else}
    <span class="clip grow">
      Matches in {grouped(searched.filter((one) => one.count > 0).length)} of {count(
        searched.length,
        'phase',
      )}{status === 'cancelled' ? ', cancelled' : ''}
    </span>
  {/if}
  {#if status === 'running'}
    <progress aria-label="Searching" value={searched.length} max={search.phasesToSearch}></progress>
    <button class="link" onclick={() => search.everywhere.cancel()}>Cancel</button>
  {/if}
</p>
<List
  label="Matches by phase"
  {items}
  {current}
  skips={(item) => typeof item === 'string'}
  onpick={(item) => typeof item !== 'string' && (item.first ? goToNode(app, item.first) : workspace.go(item))}
>
  {#snippet row(item)}
    {#if typeof item === 'string'}
      {const compilation = $derived(dumps.compilation(item))}
      <b class="clip">{compilation && menuTitle(compilation)}</b>
    {:else}
      <span class="number phases">{item.phase}{item.last > item.phase ? `–${item.last}` : ''}</span>
      <span class={['clip grow', { quiet: item.count === 0 }]}>{item.name}</span>
      <span class="bar"><i style:width="{(100 * item.count) / most}%"></i></span>
      <span class="number count">{grouped(item.count)}</span>
    {/if}
  {/snippet}
</List>

<style>
  .strip {
    min-height: 22px;
    padding-block: 0;
  }

  progress {
    width: 70px;
  }

  .phases {
    min-width: 44px;
  }

  .count {
    min-width: 24px;
  }

  .bar {
    flex: 0 0 44px;
  }

  i {
    display: block;
    height: 8px;
    background: var(--accent);
  }
</style>
