<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { untrack, type Snippet } from 'svelte';
  import { messageOf } from '../../src/model/errors.ts';
  import { getApp } from './app-context.ts';

  const { settings } = getApp();
  interface Props {
    /** The setting that remembers the sizes. */
    name: 'columns' | 'left' | 'right';
    direction: 'horizontal' | 'vertical';
    /** In percent, until the user chooses others. */
    sizes: readonly number[];
    parts: readonly Snippet[];
  }

  const { name, direction, sizes, parts }: Props = $props();
  const wanted = $derived(settings.values[name].length === sizes.length ? settings.values[name] : sizes);
  const initial = untrack(() => wanted);
  const rounded = (shares: readonly number[]): string => String(shares.map(Math.round));
  let group: PaneGroup;

  $effect(() => {
    const shares = [...wanted];
    untrack(() => rounded(group.getLayout()) !== rounded(shares) && group.setLayout(shares));
  });

  function remember(now: number[]): void {
    untrack(() => rounded(now) !== rounded(wanted) && settings.set({ [name]: [...now] }));
  }
</script>

<PaneGroup bind:this={group} {direction} onLayoutChange={remember}>
  {#each parts as part, i (i)}
    {#if i > 0}<PaneResizer aria-label="Resize the panels" />{/if}
    <Pane defaultSize={initial[i]} minSize={8} collapsible>
      <svelte:boundary onerror={(error) => console.error(error)}>
        {@render part()}
        {#snippet failed(error, reset)}
          <p class="note" role="alert">
            This panel has a fault: {messageOf(error)} <button class="link" onclick={reset}>Show it again</button>
          </p>
        {/snippet}
      </svelte:boundary>
    </Pane>
  {/each}
</PaneGroup>
