<script lang="ts">
  import type { PhaseTimes } from '../../../src/analysis/profile/event-rows.ts';
  import { count, timeSpan } from '../../../src/model/text.ts';
  import { getApp } from '../../widgets/app-context.ts';

  /** What the recording says about one phase of the compilation on view. */
  const { position }: { position: number } = $props();
  const { profile } = getApp();
  const { phaseTimes = [], eventCounts = [] } = $derived<Partial<PhaseTimes>>(profile.times ?? {});
  const time = $derived(phaseTimes[position - 1] ?? null);
  const longest = $derived(phaseTimes.reduce<number>((most, one) => Math.max(most, one ?? 0), 1));
</script>

{#if eventCounts[position - 1] > 0}
  <span class="number events" title="{count(eventCounts[position - 1], 'internal event')}, listed in the Profile panel">
    ◆{eventCounts[position - 1]}
  </span>
{/if}
{#if time !== null}
  <span
    class="number time"
    style:--share="{(100 * time) / longest}%"
    title="The compiler's time since the phase before"
  >
    {timeSpan(time)}
  </span>
{/if}

<style>
  .events {
    color: var(--rewired);
  }

  .time {
    min-width: 50px;
    background: linear-gradient(
      to left,
      color-mix(in srgb, var(--accent) 24%, transparent) var(--share),
      transparent 0
    );
  }
</style>
