<script lang="ts">
  import { count, percent } from '../../src/model/text.ts';
  import { getApp } from './app-context.ts';

  /** Some samples as a share of the recording, with a bar. Without a recording that has samples it shows nothing. */
  const { samples = 0, estimated = false }: { samples?: number; estimated?: boolean } = $props();
  const { profile } = getApp();
  const total = $derived(profile.recording?.samples ?? 0);
</script>

{#if total > 0 && samples > 0}
  <span
    class="number share"
    style:--share="{Math.max(4, (100 * samples) / total)}%"
    title="{estimated ? 'About ' : ''}{count(samples, 'sample')}"
  >
    {estimated ? '≈' : ''}{percent(samples, total)}
  </span>
{:else if total > 0}
  <span class="number share"></span>
{/if}

<style>
  .share {
    min-width: 38px;
    padding: 0 3px;
    border-radius: 2px;
    background: linear-gradient(to left, rgb(240 138 36 / 45%) var(--share, 0%), transparent 0);
    color: var(--text);
  }
</style>
