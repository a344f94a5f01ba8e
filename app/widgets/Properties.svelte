<script lang="ts">
  import type { Span } from '../../src/compare/words.ts';
  import type { PropertyRow } from '../../src/analysis/property-rows.ts';

  const { rows }: { rows: readonly PropertyRow[] } = $props();
</script>

{#snippet words(spans: readonly Span[] | null)}
  {#each spans ?? [] as { text, changed }, i (i)}{#if changed}<mark>{text}</mark>{:else}{text}{/if}{/each}
  {#if !spans}<i>(none)</i>{/if}
{/snippet}

<dl class="mono">
  {#each rows as { name, value, before }, i (i)}
    <dt>{name}</dt>
    <dd>
      {#if before === undefined}
        {@render words(value)}
      {:else}
        <del class="removed">{@render words(before)}</del><ins class="added">{@render words(value)}</ins>
      {/if}
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(0, 1fr);
    gap: 1px 10px;
    overflow-wrap: anywhere;
  }

  dt {
    color: var(--quiet);
  }

  dd {
    white-space: pre-wrap;
  }

  del,
  ins {
    display: block;
    padding-left: 2ch;
    text-decoration: none;
    text-indent: -2ch;
  }

  del::before {
    content: '− ';
  }

  ins::before {
    content: '+ ';
  }

  mark {
    border-radius: 2px;
    background: color-mix(in srgb, currentcolor 12%, transparent);
    color: inherit;
    font-weight: 700;
  }
</style>
