<script lang="ts">
  import type { Action } from '../../actions/action.ts';
  import Modal from '../../widgets/Modal.svelte';
  import { COMMAND_GROUPS } from '../commands.ts';

  const { onclose }: { onclose: () => void } = $props();

  const MOUSE = [
    { title: 'Pan; on a node, move it', keys: ['Drag'] },
    { title: 'Zoom', keys: ['Wheel'] },
    { title: 'Add to the selection', keys: ['Shift+click'] },
    { title: 'Select a rectangle', keys: ['Shift+drag'] },
    { title: 'Extract, add or take out a node', keys: ['Double-click'] },
  ];
  const sections = Object.entries<readonly Pick<Action, 'title' | 'keys'>[]>({ Mouse: MOUSE, ...COMMAND_GROUPS })
    .map(([group, actions]) => ({ group, actions: actions.filter(({ keys }) => keys?.length) }))
    .filter(({ actions }) => actions.length > 0);
</script>

<Modal title="Keyboard shortcuts" width={1100} {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
  <div class="scroll" tabindex="0" role="region" aria-label="Shortcuts">
    <div class="sheet">
      {#each sections as { group, actions } (group)}
        <section>
          <h3 class="heading">{group}</h3>
          {#each actions as { title, keys = [] } (title)}
            <p>
              <span class="grow">{title}</span>
              {#each keys as key (key)}<kbd>{key}</kbd>{/each}
            </p>
          {/each}
        </section>
      {/each}
    </div>
  </div>
</Modal>

<style>
  .scroll {
    flex: auto;
    outline: none;
  }

  .sheet {
    columns: 310px;
    column-gap: 28px;
  }

  section {
    margin-bottom: 10px;
    break-inside: avoid;
  }

  p {
    display: flex;
    align-items: baseline;
    gap: 4px;
    padding: 1px 0;
  }
</style>
