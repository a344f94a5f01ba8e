<script lang="ts" module>
  import type { Snippet } from 'svelte';

  export interface SplitPart {
    readonly content: Snippet;
    /** In percent, until the user chooses another. */
    readonly size: number;
    readonly hidden?: boolean;
    /** Is called when the user drags the part shut. Without it, a part keeps a least size. */
    readonly hide?: () => void;
  }
</script>

<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack } from 'svelte';
  import { messageOf } from '../../src/model/errors.ts';
  import { getApp } from './app-context.ts';

  const { settings } = getApp();
  interface Props {
    /** The setting that remembers the sizes. */
    name: 'columns' | 'left' | 'rows' | 'right';
    direction: 'horizontal' | 'vertical';
    /** The second part takes the room that the others leave. If it is hidden, the first does. */
    parts: readonly SplitPart[];
  }

  const { name, direction, parts }: Props = $props();
  const stored = $derived(settings.values[name].length === parts.length ? settings.values[name] : []);
  /** The size of each part while all are shown. */
  const sizes = $derived(parts.map(({ size }, i) => stored[i] || size));
  const wanted = $derived(
    withRest(
      sizes.map((size, i) => (parts[i].hidden ? 0 : size)),
      parts[1].hidden ? 0 : 1,
    ),
  );
  const initial = untrack(() => wanted);
  const rounded = (shares: readonly number[]): string => String(shares.map(Math.round));
  let group: PaneGroup;

  function withRest(shares: readonly number[], taker: number): number[] {
    return shares.with(taker, Math.max(0, 100 - shares.reduce((sum, share) => sum + share, -shares[taker])));
  }

  $effect(() => {
    const shares = [...wanted];
    untrack(() => rounded(group.getLayout()) !== rounded(shares) && group.setLayout(shares));
  });

  function remember(now: readonly number[]): void {
    if (rounded(now) === rounded(wanted)) return;
    const shut = parts.find(({ hidden, hide }, i) => hide && !hidden && now[i] === 0);
    if (shut) return shut.hide?.();
    settings.set({
      [name]: withRest(
        now.map((share, i) => share || sizes[i]),
        1,
      ),
    });
  }
</script>

<PaneGroup bind:this={group} {direction} onLayoutChange={(now) => untrack(() => remember(now))}>
  {#each parts as { content, hidden, hide }, i (i)}
    {#if i > 0}
      {const isIdle = $derived(hidden || parts[i - 1].hidden)}
      <PaneResizer aria-label="Resize the panels" disabled={isIdle} hidden={isIdle} />
    {/if}
    <Pane defaultSize={initial[i]} minSize={8} collapsible={hide !== undefined}>
      <svelte:boundary onerror={(error) => console.error(error)}>
        {#if !hidden}{@render content()}{/if}
        {#snippet failed(error, reset)}
          <p class="note" role="alert">
            This panel has a fault: {messageOf(error)} <button class="link" onclick={reset}>Show it again</button>
          </p>
        {/snippet}
      </svelte:boundary>
    </Pane>
  {/each}
</PaneGroup>
