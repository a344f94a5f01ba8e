<script lang="ts">
  import type { CountChoice } from '../../../src/analysis/summary/figures.ts';
  import { describeEnding } from '../../../src/analysis/summary/outcome.ts';
  import type { OverviewRow } from '../../../src/analysis/summary/overview.ts';
  import { oneLine } from '../../../src/model/text.ts';
  import { getApp } from '../../widgets/app-context.ts';

  /** What the table has no room for, of the chosen row. */
  interface Props {
    row: OverviewRow | undefined;
    onopen: (row: OverviewRow, choice: CountChoice) => void;
  }

  const { row, onopen }: Props = $props();
  const { overview } = getApp();
  const { inLoops } = $derived(overview);
  const reasons = $derived(Object.entries((inLoops ? row?.trapReasonsInLoops : row?.trapReasons) ?? {}));
</script>

<p>
  {#if row?.reason}
    <span class="changed">
      {oneLine(describeEnding(row))}{row.restartedAs === null ? '' : `. The next attempt is ${row.restartedAs}`}.
    </span>
  {/if}
  {#if row && reasons.length > 0}
    <span class="quiet">Traps{inLoops ? ' in loops' : ''}:</span>
    {#each reasons as [reason, amount] (reason)}
      <button class="link" onclick={() => onopen(row, { key: 'traps', inLoops, reason })}>
        {oneLine(reason)}
        {amount}
      </button>
    {/each}
  {/if}
  <span class="quiet hint">{inLoops ? '' : 'After a slash: inside loops. '}A number opens its nodes.</span>
</p>

<style>
  p {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 10px;
    padding: 3px var(--gap);
    border-top: 1px solid var(--border);
  }

  .hint {
    margin-left: auto;
  }
</style>
