<script lang="ts">
  import { untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { isAscending, methodTitleOf, TABLE_COLUMNS } from '../../../src/analysis/summary/columns.ts';
  import { COUNT_NAMES, type CountChoice, type CountKey } from '../../../src/analysis/summary/figures.ts';
  import { describeEnding } from '../../../src/analysis/summary/outcome.ts';
  import type { OverviewRow } from '../../../src/analysis/summary/overview.ts';
  import { grouped, oneLine } from '../../../src/model/text.ts';
  import { perform } from '../../actions/action.ts';
  import { openCount } from '../../actions/overview.ts';
  import { shortTitle } from '../../state/compilation-titles.ts';
  import type { ColumnKey } from '../../state/overview.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import RowDetails from './RowDetails.svelte';

  interface Column {
    readonly key: ColumnKey;
    readonly heading: string;
    readonly title: string;
    readonly count?: CountKey;
  }

  const app = getApp();
  const { overview, dumps, workspace } = app;
  const id = $props.id();
  const { rows, inLoops, sort } = $derived(overview);
  const columns = $derived<Column[]>([
    { key: 'position', heading: '#', title: 'position' },
    { key: 'name', heading: 'method', title: 'method' },
    ...(dumps.listing.recording
      ? ([
          { key: 'samples', heading: 'samples', title: 'samples' },
          { key: 'compileTime', heading: 'ms', title: 'compile time' },
        ] as const)
      : []),
    ...TABLE_COLUMNS.map(({ key, heading }) => ({ key, heading, title: COUNT_NAMES[key], count: key })),
    { key: 'outcome', heading: 'outcome', title: 'outcome' },
  ]);

  /** For each column of counts, how many characters its longest cell has. */
  const lengths = $derived(
    new Map<ColumnKey, number>(
      TABLE_COLUMNS.map(({ key, heading }) => [
        key,
        rows.reduce(
          (most, row) => Math.max(most, lengthOf(row.counts?.[key]) + lengthOf(row.inLoops?.[key])),
          heading.length + 1,
        ),
      ]),
    ),
  );

  /** A number takes about a character for each digit, and one more for its comma or its slash. */
  function lengthOf(value: number | null | undefined): number {
    return value ? String(value).length + 0.7 : 0;
  }

  let list = $state<VirtualizerHandle>();
  /** The compilation of the row that the keys are in. It is null in the row of headings. */
  let rowKey = $derived<string | null | undefined>(workspace.view?.compilation);
  let column = $state(1);
  const current = $derived(rows.findIndex(({ key }) => key === rowKey));

  $effect(() => {
    void [sort, inLoops];
    untrack(() => list?.scrollTo(0));
  });

  function open(row: OverviewRow, choice?: CountChoice): void {
    rowKey = row.key;
    void perform(app, { run: () => openCount(app, row, choice) });
  }

  function openCell(row: OverviewRow, at: number, onlyInLoops = inLoops): void {
    const key = columns[at].count;
    column = at;
    open(row, key && { key, inLoops: onlyInLoops });
  }

  function onkeydown(event: KeyboardEvent): void {
    const far = rows.length;
    const down = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: far, Home: -far }[event.key];
    const right = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(down || right || event.key === 'Enter')) return;
    event.preventDefault();
    if (right) {
      column = Math.max(0, Math.min(columns.length - 1, column + right));
      document.getElementById(`${id}--1-${column}`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (down) {
      const next = Math.max(-1, Math.min(far - 1, current + down));
      rowKey = rows[next]?.key ?? null;
      list?.scrollToIndex(Math.max(0, next), { align: 'nearest' });
    } else if (current < 0) overview.sortBy(columns[column].key);
    else openCell(rows[current], column, inLoops || event.shiftKey);
  }

  function directionOf(key: ColumnKey): 'ascending' | 'descending' | undefined {
    return key === sort.key ? (isAscending(key) === sort.reversed ? 'descending' : 'ascending') : undefined;
  }
</script>

{#snippet amount(value: number | null | undefined)}
  {#if value}{grouped(value)}{:else}<span class="quiet">{value === 0 ? '·' : '?'}</span>{/if}
{/snippet}

{#snippet cell(row: OverviewRow, { key, count }: Column)}
  {#if count}
    {const inside = $derived(row.inLoops?.[count])}
    <span class={{ opens: inLoops ? inside : row.counts?.[count] }}>
      {@render amount(inLoops ? inside : row.counts?.[count])}
    </span>{#if inside && !inLoops}<span class="opens inside" title="Inside loops">/{grouped(inside)}</span>{/if}
  {:else if key === 'name'}
    <span class="clip" title={methodTitleOf(row)}>
      {shortTitle(row)} <span class="quiet">{dumps.compilation(row.key)?.run}</span>
    </span>
    {#if row.osr}<span class="tag">OSR</span>{/if}
  {:else if key === 'outcome'}
    <span class={row.outcome === 'done' || !row.outcome ? 'quiet' : 'changed'} title={oneLine(describeEnding(row))}>
      {row.outcome ?? '?'}
    </span>
  {:else if key === 'compileTime'}{row.compileTime?.toFixed(1) ?? '?'}
  {:else if key === 'samples'}{@render amount(row.samples)}
  {:else}<span class="quiet">{row.position}</span>{/if}
{/snippet}

<div class="wide">
  <div
    class="column"
    role="grid"
    tabindex="0"
    aria-label="Overview"
    aria-rowcount={rows.length + 1}
    aria-activedescendant="{id}-{current}-{column}"
    data-focus="overview"
    style:--characters={columns.slice(2, -1).reduce((sum, { key }) => sum + (lengths.get(key) ?? 7) + 1.5, 0)}
    {onkeydown}
  >
    <div role="row" class="headings" aria-rowindex={1}>
      {#each columns as { key, heading, title }, at (key)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The grid takes the keys.) -->
        <div
          id="{id}--1-{at}"
          role="columnheader"
          class={[key, { active: current < 0 && at === column }]}
          style:--length={lengths.get(key)}
          aria-sort={directionOf(key)}
          title="Sort by {title}"
          onclick={() => overview.sortBy(key)}
        >
          {heading}
        </div>
      {/each}
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (What scrolls must be able to take the focus.) -->
    <div class="scroll" role="rowgroup" tabindex="0">
      <Virtualizer bind:this={list} data={rows} itemSize={22} keepMounted={current >= 0 ? [current] : []}>
        {#snippet children(row, index)}
          <div role="row" aria-rowindex={index + 2} aria-selected={index === current}>
            {#each columns as one, at (one.key)}
              <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The grid takes the keys.) -->
              <div
                id="{id}-{index}-{at}"
                role="gridcell"
                class={[one.key, { active: index === current && at === column }]}
                style:--length={lengths.get(one.key)}
                onclick={({ target }) => openCell(row, at, inLoops || (target as Element).matches('.inside'))}
              >
                {@render cell(row, one)}
              </div>
            {/each}
          </div>
        {/snippet}
      </Virtualizer>
    </div>
  </div>
</div>
<RowDetails row={rows[current]} onopen={open} />

<style>
  .wide {
    flex: 1;
    min-height: 0;
    overflow: auto hidden;
  }

  [role='grid'] {
    --digit: 0.62em;

    min-width: calc(330px + var(--digit) * var(--characters));
    outline: none;
    font-variant-numeric: tabular-nums;
  }

  .scroll,
  .headings {
    overflow: hidden auto;
    scrollbar-gutter: stable;
  }

  .scroll {
    outline: none;
    overflow-anchor: none;
    contain: strict;
  }

  [role='row'] {
    display: flex;
    flex: none;
    height: var(--row);
    cursor: default;
    user-select: none;
  }

  .headings {
    overflow: hidden;
    border-bottom: 1px solid var(--border);
    color: var(--quiet);
    font-weight: 600;
  }

  [role='row'] > div {
    display: flex;
    flex: 1 0 calc(var(--digit) * (var(--length, 7) + 1.5));
    align-items: center;
    justify-content: end;
    min-width: 0;
    padding: 0 5px;
    white-space: nowrap;
  }

  [role='row'] > .position {
    flex: 0 0 42px;
  }

  [role='row'] > .name {
    flex: 8 1 190px;
    gap: 4px;
    justify-content: start;
  }

  [role='row'] > .outcome {
    flex: 0 0 104px;
    justify-content: start;
    padding-left: 12px;
  }

  [role='columnheader'] {
    cursor: pointer;
  }

  [aria-sort] {
    color: var(--accent);
  }

  [aria-sort]::after {
    content: '↓' / '';
  }

  [aria-sort='ascending']::after {
    content: '↑' / '';
  }

  [aria-selected='false']:hover,
  [role='columnheader']:hover {
    background: var(--hover);
  }

  [aria-selected='true'] {
    background: var(--chosen);
  }

  [role='grid']:focus-visible .active {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .inside {
    color: var(--accent);
  }

  .opens:hover {
    text-decoration: underline;
    cursor: pointer;
  }
</style>
