<script lang="ts">
  import type { SiteRow } from '../../../src/analysis/profile/overview.ts';
  import { byteSize, grouped } from '../../../src/model/text.ts';
  import { goToSuccessor } from '../../actions/profile.ts';
  import { getApp } from '../../widgets/app-context.ts';

  /** `inFull` adds the whole stack, and the link that a row of a list cannot hold. */
  const { site, inFull = false }: { site: SiteRow; inFull?: boolean } = $props();
  const app = getApp();
  const idOf = (key: SiteRow['next']): string => {
    const compilation = key === null ? undefined : app.dumps.compilation(key);
    return compilation?.compileId == null ? `${compilation?.position}` : `id:${compilation.compileId}`;
  };
  const facts = $derived([
    site.thread,
    site.bytes > 0 && byteSize(site.bytes),
    site.compilation === null
      ? app.dumps.listing.compilations.length > 0 && 'not in the dump'
      : `in compilation ${idOf(site.compilation)}`,
  ]);
</script>

<div class="grow">
  <p class="clip" title={site.subject}><b>{grouped(site.count)}×</b> {site.subject}</p>
  {#each site.stack.slice(0, inFull ? undefined : 1) as frame, i (i)}
    <p class={['clip mono', { quiet: i > 0 }]} title={frame}>{frame}</p>
  {:else}
    <p>The site is unknown, since {site.unknownBecause}.</p>
  {/each}
  <p class="quiet">{facts.filter(Boolean).join(' · ')}</p>
  {#if inFull && site.next !== null}
    <button class="link" onclick={() => goToSuccessor(app, site)}>Go to the next compilation, {idOf(site.next)}</button>
  {/if}
</div>

<style>
  div {
    padding: 2px 0;
  }
</style>
