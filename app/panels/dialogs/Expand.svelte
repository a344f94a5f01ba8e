<script lang="ts">
  import type { Expansion } from '../../../src/diagram/neighbours.ts';
  import { perform } from '../../actions/action.ts';
  import { expandSelection } from '../../actions/extract.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const app = getApp();
  const { panes } = app;
  const { onclose }: { onclose: () => void } = $props();
  let direction = $state<Expansion['direction']>('inputs');
  let along = $state<Expansion['along']>('all');
  let depth = $state<number | null>(2);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const expansion = { direction, along, depth: depth ?? Infinity };
    void perform(app, { run: () => panes.active && expandSelection(panes.active, app, expansion) });
    onclose();
  }
</script>

<Modal title="Add to the extraction" width={320} {onclose}>
  <form {onsubmit}>
    <label for="direction">Direction</label>
    <select id="direction" bind:value={direction}>
      <option value="inputs">Inputs</option>
      <option value="users">Users</option>
      <option value="both">Both</option>
    </select>
    <label for="along">Along</label>
    <select id="along" bind:value={along}>
      {#each ['all', 'control', 'memory', 'data'] as edges (edges)}<option value={edges}>{edges} edges</option>{/each}
    </select>
    <label for="depth">Depth</label>
    <input id="depth" type="number" min="1" placeholder="No limit" bind:value={depth} />
    <button class="primary">Add</button>
  </form>
</Modal>

<style>
  form {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--gap) 12px;
  }

  button {
    grid-column: 2;
    justify-self: end;
  }
</style>
