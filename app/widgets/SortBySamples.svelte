<script lang="ts">
  import Flame from '@lucide/svelte/icons/flame';
  import { getApp } from './app-context.ts';

  let { pressed = $bindable() }: { pressed: boolean } = $props();
  const { profile } = getApp();
</script>

{#if profile.recording?.samples}
  <button
    aria-label="Sort by samples"
    title="Sort by samples"
    aria-pressed={pressed}
    onclick={() => (pressed = !pressed)}
  >
    <Flame size={15} />
  </button>
{/if}
