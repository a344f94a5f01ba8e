<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-2';
  import Hash from '@lucide/svelte/icons/hash';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { grouped } from '../../../src/model/text.ts';
  import { CHANGES } from '../../../src/render/scene/scene.ts';
  import { CHANGE_SIGNS } from '../../../src/render/theme.ts';
  import type { Comparison } from '../../../src/workspace/tab-state.ts';
  import { perform } from '../../actions/action.ts';
  import { compareWith, COMPARE_ACTIONS } from '../../actions/compare.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { menuTitle } from '../../state/compilation-titles.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';

  const app = getApp();
  const { notices, reader, dumps, panes, phaseList } = app;
  const { pane, comparison }: { pane: Pane; comparison: Comparison } = $props();
  const OTHER_FILE = 'file';
  const SWITCHES = [
    ['sideBySide', 'Side by side', Columns],
    ['onlyChanges', 'Only changes', ListFilter],
    ['bookkeeping', 'Bookkeeping', Hash],
  ] as const;
  let width = $state(Infinity);
  /** A narrow pane has icons for the switches and signs for the legend, so that the bar leaves room for the graph. */
  const isNarrow = $derived(width < 620);

  const compared = $derived(pane.drawn?.compared);
  const own = $derived(pane.view && dumps.compilation(pane.view.compilation));
  const other = $derived(comparison.compilation === null ? undefined : dumps.compilation(comparison.compilation));
  const phases = new AsyncValue(
    notices,
    () => dumps.versionOf(comparison.compilation ?? own?.key),
    ({ key }) => reader.phases(key),
  );

  const settings = new AsyncValue(
    notices,
    () => other && own && ([other.key, own.key, other.revision, own.revision] as const),
    ([from, to]) => reader.settings(from, to),
  );

  /** A dump may have thousands of compilations, so they are listed only once the menu is about to open. */
  let listsAll = $state(false);
  const others = $derived(
    dumps.listing.compilations
      .filter((one) => one.key !== own?.key && (listsAll || one.key === other?.key || one.name === own?.name))
      .sort((a, b) => Number(b.name === own?.name) - Number(a.name === own?.name)),
  );

  function chooseRun({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    if (currentTarget.value !== OTHER_FILE)
      return compareWith(app, { compilation: currentTarget.value || null, phase: null });
    currentTarget.value = comparison.compilation ?? '';
    void perform(app, COMPARE_ACTIONS.otherRun);
  }
</script>

<div
  class="strip"
  role="group"
  aria-label="Comparison"
  style:--menu-width="{isNarrow ? 90 : 135}px"
  bind:clientWidth={width}
>
  <span class="quiet">From</span>
  <select
    aria-label="Phase to compare with"
    value={Math.min(comparison.phase ?? 0, phases.value?.length ?? Infinity)}
    onchange={({ currentTarget }) => compareWith(app, { phase: Number(currentTarget.value) || null })}
  >
    <option value={0}>{other ? 'matching' : 'previous'}{isNarrow ? '' : ' phase'}</option>
    {#each phases.value ?? [] as { position, name } (position)}<option value={position}>
        {position}
        {name}
      </option>{/each}
  </select>
  <span class="quiet">of</span>
  <select
    aria-label="Compilation to compare with"
    value={comparison.compilation ?? ''}
    onpointerenter={() => (listsAll = true)}
    onfocus={() => (listsAll = true)}
    onchange={chooseRun}
  >
    <option value="">{isNarrow ? 'this one' : 'this compilation'}</option>
    <option value={OTHER_FILE}>another run…</option>
    {#each others as one (one.key)}
      <option value={one.key}>
        {menuTitle(one)}
      </option>
    {/each}
  </select>
  <div class="choice">
    {#each SWITCHES as [name, text, icon] (name)}
      <ActionButton action={COMPARE_ACTIONS[name]} {...isNarrow ? { icon } : { text }} pressed={comparison[name]} />
    {/each}
  </div>
  {#if comparison.compilation !== null && !other}
    <span class="removed">The other run is not open, so nothing is compared.</span>
    <ActionButton action={COMPARE_ACTIONS.otherRun} text="Open it…" outlined />
  {:else if pane.drawn?.graphRef.comparison && !compared}
    <span class="changed">One of the two phases is incomplete, so nothing is compared.</span>
  {:else if pane.drawn && !compared}
    <span class="quiet">No phase precedes the first.</span>
  {:else if compared}
    <ul aria-label="Legend">
      {#each CHANGES as change (change)}
        <li class={change} title={change}>
          <b>{CHANGE_SIGNS[change]}</b>
          {grouped(compared.counts[change])} <span class={{ unseen: isNarrow }}>{change}</span>
        </li>
      {/each}
    </ul>
  {/if}
  {#if compared?.matched === 0}<span>The phases have no node in common.</span>{/if}
  {#if other && other.name !== own?.name}<span>These are different methods.</span>{/if}
  {#if other && panes.active === pane && !phaseList.error}
    {const { divergence } = $derived(phaseList)}
    {#if divergence}
      <ActionButton
        action={COMPARE_ACTIONS.divergence}
        text="First divergence: phase {divergence.to ?? 'after the last'}"
        outlined
      />
    {:else}
      <span class="quiet">
        {#if divergence === undefined}Looking for the first divergence…{:else}The runs do not diverge{phaseList.isCut
            ? ' before the cut'
            : ''}.{/if}
      </span>
    {/if}
  {/if}
  {#if other && compared}
    {const { phase } = $derived(compared.place)}
    <p class="clip">
      <span class="quiet">Compared with</span>
      {phase}
      {phases.value?.[phase - 1]?.name} <span class="quiet">of {menuTitle(other)}</span>
    </p>
  {/if}
  {#each settings.value ?? [] as { name, before, after } (name)}
    <p
      class="clip mono"
      title="{name}: the other run has {before || 'nothing'} where this one has {after || 'nothing'}"
    >
      <span class="quiet">{name}</span>
      {#if before}<span class="removed">other run: {before}</span>{/if}
      {#if after}<span class="added">this run: {after}</span>{/if}
    </p>
  {/each}
</div>

<style>
  .strip {
    flex-wrap: wrap;
    gap: 3px 6px;
    padding-block: 4px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
    font-size: 12px;
  }

  p {
    width: 100%;
  }

  select {
    flex: 1 1 var(--menu-width);
    width: 0;
    max-width: 220px;
    text-overflow: ellipsis;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 9px;
    margin-right: 6px;
    font-variant-numeric: tabular-nums;
  }
</style>
