<script lang="ts">
  import { COLORS, markOf, setMark } from '../../actions/marks.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';

  const app = getApp();
  const { ui } = app;
  const { pane }: { pane: Pane } = $props();
  const id = $derived(pane.selected.at(-1));
  const { color, note = '' } = $derived(id === undefined ? { color: undefined, note: '' } : markOf(pane, app, id));
  let visits = 0;
</script>

<div role="group" aria-label="Colour and note">
  {#each Object.entries(COLORS) as [name, value] (name)}
    <button
      aria-label="Colour {name}"
      title="Colour {name}"
      aria-pressed={color === value}
      onclick={() => setMark(pane, app, pane.selected, { color: color === value ? undefined : value })}
    >
      <i style:background={value}></i>
    </button>
  {/each}
  <input
    type="color"
    aria-label="Another colour"
    title="Another colour"
    value={color ?? '#c0c0c0'}
    onchange={({ currentTarget }) => setMark(pane, app, pane.selected, { color: currentTarget.value })}
  />
  <input
    class="grow"
    aria-label="Note"
    placeholder={pane.selected.length > 1 ? `Note on ${pane.selected.length} nodes` : 'Note'}
    data-focus="note"
    value={note}
    onfocus={() => visits++}
    oninput={({ currentTarget }) => setMark(pane, app, pane.selected, { note: currentTarget.value }, `note ${visits}`)}
    onkeydown={({ key }) => key === 'Enter' && ui.focus('graph')}
  />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    padding: 0 var(--gap) 6px 4px;
  }

  button {
    padding: 0 4px;
  }

  i {
    width: 14px;
    height: 14px;
    border: 1px solid var(--quiet);
    border-radius: 50%;
  }

  [type='color'] {
    width: 24px;
    height: 24px;
    margin-right: 6px;
    padding: 2px;
    border: 0;
    background: none;
    cursor: pointer;
  }
</style>
