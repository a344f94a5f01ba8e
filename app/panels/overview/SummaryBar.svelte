<script lang="ts">
  import { count, grouped } from '../../../src/model/text.ts';
  import { OVERVIEW_ACTIONS } from '../../actions/overview.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';

  const { overview, dumps } = getApp();
  const { items, status, error } = $derived(overview.computed);
  const total = $derived(dumps.listing.compilations.length);
</script>

<input aria-label="Filter the overview" placeholder="Filter" spellcheck="false" bind:value={overview.filter} />
<ActionButton action={OVERVIEW_ACTIONS.inLoops} text="Only inside loops" pressed={overview.inLoops} outlined />
{#if status === 'running' || dumps.listing.progress !== null}
  <progress aria-label="Summarized" value={items.length} max={total}></progress>
  <span class="quiet">{grouped(items.length)} of {grouped(total)}</span>
{:else}
  <span class="quiet" role="status">
    {overview.rows.length < items.length ? `${grouped(overview.rows.length)} of ` : ''}{count(
      items.length,
      'compilation',
    )}
  </span>
{/if}
{#if error}<span class="fault">{error}</span>{/if}

<style>
  progress {
    width: 90px;
    accent-color: var(--accent);
  }
</style>
