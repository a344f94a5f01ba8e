<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import { perform } from '../../actions/action.ts';
  import { COMPARE_ACTIONS } from '../../actions/compare.ts';
  import { EXTRACT_ACTIONS } from '../../actions/extract.ts';
  import { NAVIGATION_ACTIONS } from '../../actions/navigation.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { menuTitle } from '../../state/compilation-titles.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import FoldMenu from './FoldMenu.svelte';

  const app = getApp();
  const { notices, reader, dumps, workspace } = app;
  const { pane }: { pane: Pane } = $props();
  const { drawn, view } = $derived(pane);
  let width = $state(Infinity);
  const isNarrow = $derived(width < 560);
  const title = $derived(drawn?.title ?? '');
  const phases = new AsyncValue(
    notices,
    () => dumps.versionOf(view?.compilation),
    ({ key }) => reader.phases(key),
  );
  const named = $derived(phases.value?.find(({ name }) => name === title)?.titleNode);
  const phaseCount = $derived((view && dumps.compilation(view.compilation)?.phaseCount) ?? 0);
  const phase = $derived(view ? dumps.shownPhase(view) : 0);
  const compilation = $derived(view && dumps.compilation(view.compilation));

  // Whether a button is enabled depends on this pane, though another may be the active one until it is pressed.
  const previous = $derived({ ...NAVIGATION_ACTIONS.previousPhase, enabled: () => phase > 1 });
  const next = $derived({ ...NAVIGATION_ACTIONS.nextPhase, enabled: () => phase < phaseCount });
  const showAll = { ...EXTRACT_ACTIONS.showAll, enabled: undefined };

  const isSplit = $derived(workspace.current.panes.length > 1);
  const CHOSEN_HINT = 'Nodes that are not in this phase are not counted';
  const chosen = $derived.by(() => {
    if (view?.only)
      return `${countHere(drawn?.extracted, view.only)} extracted${view.comparison?.onlyChanges ? ' + changes' : ''}`;
    return view?.hidden.length ? `${countHere(drawn?.hidden, view.hidden)} hidden` : '';
  });

  /** `2 of 30`, if only 2 of the chosen nodes are in this phase. */
  function countHere(here: number | undefined, refs: readonly unknown[]): string {
    return here === undefined || here === refs.length ? `${refs.length}` : `${here} of ${refs.length}`;
  }
</script>

{#if compilation && isSplit}
  <p class="method clip quiet">
    {menuTitle(compilation)}{#if chosen}<span title={CHOSEN_HINT}>{` · ${chosen}`}</span>{/if}
  </p>
{/if}
<div class="strip" bind:clientWidth={width}>
  <ActionButton action={previous} icon={ChevronLeft} />
  <ActionButton action={next} icon={ChevronRight} />
  {#if drawn && !isNarrow}<span class="number">{drawn.graphRef.phase}/{phaseCount}</span>{/if}
  <h2 class="clip grow" {title}>
    {#if named}
      {title.slice(0, named.start)}<button class="link" onclick={() => perform(app, NAVIGATION_ACTIONS.titleNode)}>
        {title.slice(named.start, named.end)}
      </button>{title.slice(named.end)}
    {:else}
      {title || '…'}
    {/if}
  </h2>
  {#if chosen}
    {#if !isSplit}<span class="quiet clip" title={CHOSEN_HINT}>{chosen}</span>{/if}
    <ActionButton action={showAll} text="Show all" outlined />
  {/if}
  <FoldMenu {pane} {isNarrow} />
  <ActionButton
    action={COMPARE_ACTIONS.compare}
    icon={GitCompare}
    text={isNarrow ? undefined : 'Compare'}
    pressed={Boolean(view?.comparison)}
  />
</div>

<style>
  .strip {
    gap: 4px;
    padding-inline: 4px 6px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
  }

  .method {
    flex: none;
    padding: 3px var(--gap) 0;
    background: var(--panel);
    font-size: 11.5px;
  }

  h2 {
    min-width: 90px;
    margin-left: 4px;
    font-weight: 600;
  }

  h2 button.link {
    white-space: nowrap;
  }
</style>
