<script lang="ts" generics="Item">
  import { untrack, type Snippet } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';

  /** A list of any length. The arrow keys pick the row that they reach; with Ctrl they only move to it. */
  interface Props {
    label: string;
    items: readonly Item[];
    /** The position of the chosen item, or -1. */
    current: number;
    onpick: (item: Item, event: MouseEvent | KeyboardEvent) => void;
    row: Snippet<[Item]>;
    /** Rows that are only headings. */
    skips?: (item: Item) => boolean;
    focus?: string;
    /** When this changes, the list shows its top and not the chosen item. */
    order?: unknown;
    /** The position to show while no item is chosen. */
    start?: number;
    /** What the rows show besides their items. They may grow when it changes. */
    details?: unknown;
  }

  const { label, items, current, onpick, row, skips, focus, order, start = -1, details }: Props = $props();
  const id = $props.id();
  let rows = $state<VirtualizerHandle>();
  /** Picking may choose no row or another, and the keys go on from where they were. */
  let cursor = $derived(current);
  const shown = $derived(cursor < items.length ? cursor : -1);

  let viewport = $state<HTMLElement>();
  const wanted = $derived(shown >= 0 ? shown : start);
  /** Rows may grow as facts about them come. Until the user scrolls, the wanted one is kept in view. */
  let keepsInView = $derived(wanted >= 0 && { wanted });
  let shownOrder = untrack(() => order);

  /** A row that is just out of view is nudged in, and one from further away goes to the middle. */
  function reveal(index: number): void {
    if (!rows || !viewport) return;
    const top = rows.getItemOffset(index) - viewport.scrollTop;
    const beyond = Math.max(-top, top + rows.getItemSize(index) - viewport.clientHeight);
    if (beyond > 0) rows.scrollToIndex(index, { align: beyond < 60 ? 'nearest' : 'center' });
  }

  $effect(() => {
    void [items, details, rows];
    const isReordered = order !== shownOrder;
    shownOrder = order;
    if (isReordered) keepsInView = false;
    if (isReordered || keepsInView) untrack(() => reveal(isReordered ? 0 : wanted));
    // Rows that have grown are measured at the end of the next frame.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => keepsInView && reveal(wanted))));
    return () => cancelAnimationFrame(frame);
  });

  function pick(index: number, event: MouseEvent | KeyboardEvent): void {
    if (index < 0 || index >= items.length || skips?.(items[index])) return;
    // A Shift+click may relate its row to the chosen one, which then stays chosen.
    if (!(event.type === 'click' && event.shiftKey)) cursor = index;
    onpick(items[index], event);
  }

  function onkeydown(event: KeyboardEvent): void {
    const far = items.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12, End: far, Home: -far, Enter: 0 }[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    let index = Math.max(0, Math.min(far - 1, shown + step));
    while (index < far - 1 && skips?.(items[index])) index += step === -1 && shown > 1 ? -1 : 1;
    if (step !== 0 && (event.ctrlKey || event.metaKey)) cursor = index;
    else pick(index, event);
  }

  /** Takes the keyboard's focus. If no row is chosen, the keys start at the first. */
  export function focusRows(): void {
    viewport?.focus();
    if (shown < 0) cursor = 0;
  }
</script>

{#if items.length > 0}
  <div
    class="scroll"
    role="listbox"
    tabindex="0"
    aria-label={label}
    aria-activedescendant={shown >= 0 ? `${id}-${shown}` : undefined}
    data-focus={focus}
    bind:this={viewport}
    {onkeydown}
    onwheel={() => (keepsInView = false)}
    onpointerdown={() => (keepsInView = false)}
  >
    <Virtualizer bind:this={rows} data={items} itemSize={22} keepMounted={shown >= 0 ? [shown] : []}>
      {#snippet children(item, index)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The list takes the keys.) -->
        <div
          id="{id}-{index}"
          role="option"
          aria-selected={index === shown}
          aria-disabled={skips?.(item)}
          aria-setsize={items.length}
          aria-posinset={index + 1}
          onclick={(event) => pick(index, event)}
        >
          {@render row(item)}
        </div>
      {/snippet}
    </Virtualizer>
  </div>
{/if}

<style>
  [role='listbox'] {
    overflow-anchor: none;
    contain: strict;
  }

  [role='option'] {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: var(--row);
    padding: 0 var(--gap);
    cursor: default;
    user-select: none;
    /* The virtual list turns these off until scrolling has ended, which would lose a quick click. */
    pointer-events: auto;
  }

  [role='option']:hover:not([aria-disabled='true'], [aria-selected='true']) {
    background: var(--hover);
  }

  [aria-selected='true'] {
    background: var(--chosen);
    box-shadow: inset 2px 0 var(--accent);
  }
</style>
