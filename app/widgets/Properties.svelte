<script lang="ts">
  import type { PropertyRow } from '../../src/analysis/property-rows.ts';
  import type { Span } from '../../src/compare/words.ts';

  interface Props {
    rows: readonly PropertyRow[];
    /** A property whose value leads somewhere. */
    link?: { name: string; label: string; onclick: () => void };
  }

  const { rows, link }: Props = $props();
</script>

{#snippet words(spans: readonly Span[] | null)}
  {#each spans ?? [] as { text, changed }, i (i)}{#if changed}<mark>{text}</mark>{:else}{text}{/if}{/each}
  {#if !spans}<i>(none)</i>{/if}
{/snippet}

<dl class="mono">
  {#each rows as { name, value, before }, i (i)}
    <dt>{name}</dt>
    <dd>
      {#if before === undefined && name === link?.name}
        <button class="link" title={link.label} aria-label={link.label} onclick={link.onclick}>
          {@render words(value)}
        </button>
      {:else if before === undefined}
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
