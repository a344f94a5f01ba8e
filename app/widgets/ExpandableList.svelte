<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { grouped } from '../../src/model/text.ts';

  /** A list that shows its first items, and more on request. `top` has thousands of users. */
  const { items, row, compact }: { items: readonly Item[]; row: Snippet<[Item]>; compact?: boolean } = $props();
  const FIRST = 24;
  let limit = $derived(Math.min(items.length, FIRST));
</script>

<ul class={{ compact }}>
  {#each items.slice(0, limit) as item, i (i)}<li>{@render row(item)}</li>{/each}
</ul>
{#if items.length > limit}
  <button class="link" onclick={() => (limit += 200)}>{grouped(items.length - limit)} more…</button>
{/if}

<style>
  .compact {
    display: flex;
    flex-wrap: wrap;
  }

  .compact li {
    min-width: 50%;
    padding-right: 6px;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 6px;
    padding: 1px 0;
  }
</style>
