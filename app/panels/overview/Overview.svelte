<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { getApp } from '../../widgets/app-context.ts';
  import PatchBar from './PatchBar.svelte';
  import PatchReport from './PatchReport.svelte';
  import SummaryBar from './SummaryBar.svelte';
  import SummaryTable from './SummaryTable.svelte';

  const { overview } = getApp();
  const PAGES = [
    ['summary', 'Overview'],
    ['patch', 'Patch report'],
  ] as const;
</script>

<section class="column" aria-label="Whole runs">
  <div class="strip">
    <div class="choice" role="group" aria-label="Page">
      {#each PAGES as [page, title] (page)}
        <button aria-pressed={overview.page === page} onclick={() => (overview.page = page)}>{title}</button>
      {/each}
    </div>
    {#if overview.page === 'summary'}<SummaryBar />{:else}<PatchBar />{/if}
    <button class="close" aria-label="Close" title="Close" onclick={() => (overview.page = undefined)}>
      <X size={15} />
    </button>
  </div>
  {#if overview.page === 'summary'}<SummaryTable />{:else}<PatchReport />{/if}
</section>

<style>
  .strip {
    flex-wrap: wrap;
    border-bottom: 1px solid var(--border);
    background: var(--bar);
  }

  .close {
    margin-left: auto;
    padding: 0 4px;
  }
</style>
