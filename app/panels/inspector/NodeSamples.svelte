<script lang="ts">
  import type { NodeProfile } from '../../../src/analysis/profile/on-graph.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import SampleShare from '../../widgets/SampleShare.svelte';
  import Section from '../../widgets/Section.svelte';
  import PositionText from '../profile/PositionText.svelte';
  import SiteText from '../profile/SiteText.svelte';

  const { profile } = getApp();
  const {
    positions = [],
    inferred = false,
    sites: indexes = [],
  } = $derived<Partial<NodeProfile>>(profile.node.value ?? {});
  const sites = $derived(profile.overview.value?.sites.filter(({ index }) => indexes.includes(index)) ?? []);
</script>

{#if sites.length > 0}
  <Section title="Recorded events">
    {#each sites as site (site.index)}<SiteText {site} inFull={site.kind !== 'allocation'} />{/each}
  </Section>
{/if}
{#if positions.length > 0}
  <Section title="Samples">
    {#each positions as position, i (i)}
      <div><SampleShare samples={position.samples} /><PositionText {position} /></div>
    {/each}
    <p class="quiet">
      Samples belong to the position, and all its nodes show them.
      {#if inferred}This node's position is inferred from its ancestors.{/if}
    </p>
  </Section>
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  p {
    font-size: 11px;
  }
</style>
