<script lang="ts">
  import type { PhaseTimes } from '../../../src/analysis/profile/event-rows.ts';
  import { timeSpan } from '../../../src/model/text.ts';
  import { getApp } from '../../widgets/app-context.ts';

  const { profile } = getApp();
  const { compileTime = null, failure = null } = $derived<Partial<PhaseTimes>>(profile.times ?? {});
</script>

{#if failure !== null}
  <p class="fault">The compilation failed: {failure}</p>
{:else if compileTime !== null}
  <p class="quiet">Compiled in {timeSpan(compileTime)}</p>
{/if}

<style>
  p {
    padding: 2px var(--gap);
    border-top: 1px solid var(--border);
    font-size: 11px;
  }
</style>
