<script lang="ts">
  import type { SiteRow } from '../../../src/analysis/profile/overview.ts';
  import { perform } from '../../actions/action.ts';
  import { goToSite } from '../../actions/profile.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import SiteText from './SiteText.svelte';

  const HEADINGS: Readonly<Record<SiteRow['kind'], string>> = {
    deoptimization: 'Deoptimizations',
    valueBasedLock: 'Locks on value-based classes',
    allocation: 'Allocation samples',
  };

  const app = getApp();
  const { ui, profile } = app;
  const sites = $derived(profile.overview.value?.sites ?? []);
  const items = $derived(
    Object.entries(HEADINGS).flatMap(([kind, heading]) => {
      const own = sites.filter((site) => site.kind === kind);
      return own.length > 0 ? [heading, ...own] : [];
    }),
  );
  let picked = $derived(profile.node.value?.sites.at(0));
  const chosen = $derived(sites.find(({ index }) => index === picked));
  /** The inspector tells all about the site of the selected node. */
  const isInspected = $derived(ui.inspector === 'open' && profile.node.value?.sites.includes(picked ?? -1));

  function pick(item: string | SiteRow): void {
    if (typeof item === 'string') return;
    picked = item.index;
    void perform(app, { run: () => goToSite(app, item) });
  }
</script>

<List
  label="Sites"
  {items}
  current={chosen ? items.indexOf(chosen) : -1}
  skips={(item) => typeof item === 'string'}
  onpick={pick}
>
  {#snippet row(item)}
    {#if typeof item === 'string'}<span class="heading">{item}</span>{:else}<SiteText site={item} />{/if}
  {/snippet}
</List>
{#if chosen && !isInspected}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (The keyboard must be able to scroll it.) -->
  <section aria-label="The chosen site" tabindex="0"><SiteText site={chosen} inFull /></section>
{:else if items.length === 0 && profile.overview.value}
  <p class="note">This recording has no deoptimizations, allocation samples or locks on value-based classes.</p>
{/if}

<style>
  section {
    flex: none;
    max-height: 45%;
    padding: 3px var(--gap);
    overflow: auto;
    border-top: 1px solid var(--border);
  }
</style>
