<script lang="ts">
  import { count } from '../../../src/model/text.ts';
  import { showTab } from '../../../src/workspace/workspace.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import CameraButtons from './CameraButtons.svelte';
  import CompareBar from './CompareBar.svelte';
  import GraphCanvas from './GraphCanvas.svelte';
  import Minimap from './Minimap.svelte';
  import PhaseBar from './PhaseBar.svelte';

  const { settings, dumps, workspace, panes } = getApp();
  const { pane }: { pane: Pane } = $props();
  const { drawn, view } = $derived(pane);
  const isActive = $derived(panes.active === pane);
  let width = $state(0);
  let height = $state(0);

  $effect.pre(() => {
    if (width > 0 && height > 0) pane.viewport.resize({ width, height });
  });

  /** Before any button, key or gesture in this pane acts, it becomes the active one. Tabbing through it does not. */
  function activate(): void {
    if (!isActive) workspace.commit(showTab(workspace.current, pane.tab), { silent: true });
  }

  const absence = $derived.by(() => {
    if (pane.drawing.error !== undefined) return pane.drawing.error;
    if (drawn) return drawn.boxes > 0 ? '' : drawn.nodes === 0 ? 'This phase has no nodes.' : emptyReason();
    const compilation = view && dumps.compilation(view.compilation);
    if (pane.drawing.busy) return '';
    if (dumps.listing.progress !== null) return 'The file is being indexed, and this phase lies further on.';
    if (dumps.listing.isCancelled && !compilation?.phaseCount)
      return 'Indexing was cancelled before it reached this compilation. Reload the page to index the file again.';
    return compilation ? 'This compilation has no phases.' : 'This compilation is not in the files that are open.';
  });

  function emptyReason(): string {
    if (view?.comparison?.onlyChanges && !view.only) return 'Nothing changed.';
    const why = view?.only ? 'The extracted nodes are not in this phase.' : 'The filters hide them all.';
    return `None of the ${count(drawn?.nodes ?? 0, 'node')} is shown. ${why}`;
  }
</script>

<section
  class={['column', { inactive: !isActive }]}
  aria-label="Graph of tab {pane.tab}"
  aria-busy={pane.drawing.busy}
  onpointerdowncapture={activate}
  onclickcapture={activate}
  onkeydowncapture={({ key }) => key !== 'Tab' && key !== 'Shift' && activate()}
>
  <PhaseBar {pane} />
  {#if view?.comparison}<CompareBar {pane} comparison={view.comparison} />{/if}
  {#if drawn?.captions.length}
    <div class="captions">
      {#each drawn.captions as caption, side (side)}<p class="clip" title={caption}>{caption}</p>{/each}
    </div>
  {/if}
  <div class="room" bind:clientWidth={width} bind:clientHeight={height}>
    {#each pane.scenes.keys() as side (side)}
      <GraphCanvas {pane} {side} {isActive} />
    {/each}
    {#if drawn && drawn.boxes > 0}
      <CameraButtons {pane} />
      {#if settings.values.minimap}<Minimap {pane} />{/if}
    {/if}
    {#if absence}<p class={['absence', { fault: pane.drawing.error }]}>{absence}</p>{/if}
    <div class="messages">
      {#if pane.drawing.busy}<p class="floating busy">Laying out…</p>{/if}
      {#if drawn?.incomplete}
        <p class="floating changed">
          The file has only a part of this phase. The nodes that are missing were not removed by the compiler.
        </p>
      {/if}
      {#each pane.drawing.filterErrors as { filter, line, message }, i (i)}
        <p class="floating fault" role="alert">The filter {filter} failed{line ? ` at line ${line}` : ''}: {message}</p>
      {/each}
    </div>
  </div>
</section>

<style>
  .inactive :global(.strip) {
    background: var(--bar);
    color: var(--quiet);
  }

  .captions {
    display: flex;
    flex: none;
    gap: 1px;
    background: var(--border);
    font-size: 12px;
  }

  .captions p {
    flex: 1;
    padding: 1px var(--gap);
    background: var(--bar);
  }

  .room {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }

  .absence {
    position: absolute;
    inset: 40% 24px auto;
    text-align: center;
    pointer-events: none;
  }

  .messages {
    position: absolute;
    inset: var(--gap) var(--gap) auto;
    display: grid;
    justify-items: center;
    gap: 4px;
    pointer-events: none;
  }

  .messages p {
    padding: 3px 10px;
  }

  /* Most pictures come sooner than this. */
  .busy {
    animation: appear 0s 200ms backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
