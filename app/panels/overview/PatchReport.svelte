<script lang="ts">
  import { describeDivergence, describeSettings, describeTotals } from '../../../src/analysis/patch/describe-patch.ts';
  import type { Finding } from '../../../src/analysis/patch/finding.ts';
  import type { KeyedChange } from '../../../src/analysis/patch/patch-job.ts';
  import { isInOneRun } from '../../../src/analysis/patch/patch-report.ts';
  import { methodTitleOf } from '../../../src/analysis/summary/columns.ts';
  import type { Positions } from '../../../src/compare/runs.ts';
  import { oneLine } from '../../../src/model/text.ts';
  import { openChange } from '../../actions/overview.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';

  interface Line {
    readonly change: KeyedChange;
    readonly isHeading?: boolean;
    readonly text: string;
    readonly phases: Positions;
    readonly nodes?: Finding['nodes'];
  }

  const app = getApp();
  const { patch } = app.overview;
  const { report, runs, facts } = $derived(patch);
  const lines = $derived((report?.changes ?? []).flatMap(linesOf));
  let picked = $state.raw<Line>();

  function linesOf(change: KeyedChange): Line[] {
    const { findings, phases, firstDivergence } = change;
    const heading = { change, phases, isHeading: true };
    if (isInOneRun(change)) return [{ ...heading, text: findings[0].message }];
    return [
      { ...heading, text: '' },
      ...findings.map(({ message, nodes }) => ({ change, phases, nodes, text: oneLine(message) })),
      ...(firstDivergence ? [{ change, phases: firstDivergence, text: describeDivergence(firstDivergence) }] : []),
    ];
  }

  function pick(line: Line): void {
    picked = line;
    openChange(app, line.change, line.phases, line.nodes);
  }
</script>

{#if !runs}
  <p class="note">
    The report says what changed in each method since an earlier run: allocations, loops, inlining and more. Open that
    run's files{patch.files.length > 1 ? ', or choose which of the open files it is' : ''}.
  </p>
{:else if report}
  <div class="totals">
    <p role="status">{facts.status === 'running' ? 'Comparing…' : facts.error ? '' : describeTotals(report)}</p>
    {#each describeSettings(report.settings) as { label, words } (label)}
      <p class="clip" title={words}><span class="quiet">{label}:</span> <code>{words}</code></p>
    {/each}
  </div>
  <List
    label="Changes between the runs"
    items={lines}
    current={lines.findIndex(({ change, text }) => change === picked?.change && text === picked.text)}
    onpick={pick}
    focus="overview"
  >
    {#snippet row({ change, isHeading, text })}
      {#if isHeading}
        <b class="clip">{methodTitleOf(change)}</b> <span class="quiet">{text}</span>
      {:else}
        <span class="clip finding" title={text}>{text}</span>
      {/if}
    {/snippet}
  </List>
{/if}
{#if facts.error}<p class="note fault">{facts.error}</p>{/if}

<style>
  .totals {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 16px;
    padding: 4px var(--gap);
  }

  .finding {
    padding-left: 16px;
  }
</style>
