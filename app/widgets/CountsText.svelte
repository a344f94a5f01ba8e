<script lang="ts">
  import type { Counts } from '../../src/compare/difference.ts';
  import { grouped } from '../../src/model/text.ts';
  import { CHANGES } from '../../src/render/scene/scene.ts';
  import { CHANGE_SIGNS } from '../../src/render/theme.ts';

  const { counts }: { counts: Counts } = $props();
  const present = $derived(CHANGES.filter((change) => counts[change] > 0));
</script>

<span class="number" title={present.map((change) => `${grouped(counts[change])} ${change}`).join(', ')}>
  {#each present as change (change)}<span class={change}>{CHANGE_SIGNS[change]}{counts[change]}</span>{/each}
</span>

<style>
  .number {
    display: inline-flex;
    gap: 4px;
    font-size: 10.5px;
  }
</style>
