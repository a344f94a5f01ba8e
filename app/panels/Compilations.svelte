<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import type { CompilationSummary } from '../../src/analysis/open-files.ts';
  import { titleOf } from '../../src/model/dump.ts';
  import { byteSize, count, grouped, oneLine } from '../../src/model/text.ts';
  import { newTabState } from '../../src/workspace/tab-state.ts';
  import { openTab } from '../../src/workspace/workspace.ts';
  import { perform } from '../actions/action.ts';
  import { goToHottestIn } from '../actions/profile.ts';
  import { shortTitle } from '../state/compilation-titles.ts';
  import { getApp } from '../widgets/app-context.ts';
  import List from '../widgets/List.svelte';
  import SampleShare from '../widgets/SampleShare.svelte';
  import SortBySamples from '../widgets/SortBySamples.svelte';

  const app = getApp();
  const { compilationList, settings, dumps, workspace, profile } = app;
  const all = $derived(dumps.listing.compilations);
  const { items } = $derived(compilationList);
  let list: List<CompilationSummary>;

  function open(one: CompilationSummary, event?: MouseEvent | KeyboardEvent): void {
    const place = { compilation: one.key, phase: one.firstPhase };
    if (event?.ctrlKey || event?.metaKey)
      return workspace.commit(openTab(workspace.current, newTabState(place, settings.values.template)));
    if (one.key === workspace.view?.compilation) return;
    if (compilationList.bySamples && one.samples > 0) void perform(app, { run: () => goToHottestIn(app, one) });
    else workspace.go(place);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (items.length === 0 || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    if (event.key === 'Enter') open(items[0], event);
    else list.focusRows();
  }

  /** Where it is, if that tells it from others. */
  function whereabouts({ folders, run }: CompilationSummary): string {
    return oneLine([run, ...folders].filter(Boolean).join(' / '));
  }
</script>

<section class="column" aria-label="Compilations">
  <div class="strip">
    <input
      class="grow"
      aria-label="Filter the compilations"
      placeholder="Filter {count(all.length, 'compilation')}"
      data-focus="compilations"
      spellcheck="false"
      bind:value={compilationList.filter}
      {onkeydown}
    />
    {#if items.length !== all.length}<span class="number">{grouped(items.length)}</span>{/if}
    <SortBySamples bind:pressed={compilationList.bySamples} />
    <button
      aria-label="Sort by size"
      title="Sort by size"
      aria-pressed={compilationList.bySize && !compilationList.bySamples}
      onclick={() => (compilationList.bySize = !compilationList.bySize)}
    >
      <ArrowDownWideNarrow size={15} />
    </button>
  </div>
  <List
    bind:this={list}
    label="Compilations"
    {items}
    current={items.findIndex(({ key }) => key === workspace.view?.compilation)}
    onpick={open}
    order={`${compilationList.bySize} ${compilationList.bySamples}`}
  >
    {#snippet row(one)}
      <span class="number id" title="Compile id">{one.compileId === null ? '' : `id:${one.compileId}`}</span>
      <span
        class="clip grow"
        title="{oneLine(titleOf(one))}&#10;{count(one.phaseCount, 'phase')}, in {oneLine(one.file)}"
      >
        {shortTitle(one)} <span class="quiet">{whereabouts(one)}</span>
      </span>
      {#if one.osr}<span class="tag" title="On-stack replacement">OSR</span>{/if}
      {#if profile.recording?.samples && (compilationList.bySamples || !compilationList.bySize)}<SampleShare
          samples={one.samples}
        />{:else}<span class="number">{byteSize(one.bytes)}</span>{/if}
    {/snippet}
  </List>
  {#if items.length === 0 && all.length > 0}<p class="note">No compilation matches.</p>{/if}
</section>

<style>
  .id {
    min-width: 22px;
  }
</style>
