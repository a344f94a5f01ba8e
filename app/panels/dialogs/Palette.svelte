<script lang="ts">
  import { Command } from 'bits-ui';
  import { perform, type Action } from '../../actions/action.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';
  import { COMMAND_GROUPS } from '../commands.ts';

  const app = getApp();
  const { onclose }: { onclose: () => void } = $props();
  let typed = $state('');

  const found = $derived.by(() => {
    const words = typed.toLowerCase().split(/\s+/);
    return Object.entries(COMMAND_GROUPS)
      .flatMap(([group, actions]) => actions.map((action) => ({ group, action })))
      .filter(({ action }) => action.enabled?.(app) ?? true)
      .filter(({ group, action }) => words.every((word) => `${group} ${action.title}`.toLowerCase().includes(word)));
  });

  /** The dialog gives the focus back as it closes, and an action may want to move it after that. */
  function run(action: Action): void {
    onclose();
    setTimeout(() => perform(app, action));
  }
</script>

<Modal title="Commands" {onclose}>
  <Command.Root class="palette" label="Commands" shouldFilter={false} vimBindings={false} loop>
    <Command.Input placeholder="Type a command" bind:value={typed} />
    <Command.List aria-label="Commands" tabindex={0}>
      <Command.Viewport>
        {#each found as { group, action } (action.title)}
          <Command.Item class="option" value={action.title} onSelect={() => run(action)}>
            <span class="quiet group">{group}</span>
            <span class="grow">{action.title}</span>
            {#if action.keys?.length}<kbd>{action.keys[0]}</kbd>{/if}
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
    {#if found.length === 0}<p class="note">No such command can be used now.</p>{/if}
  </Command.Root>
</Modal>

<style>
  :global(.palette) {
    display: grid;
    gap: 6px;
  }

  :global(.palette [role='listbox']) {
    max-height: 56vh;
    overflow: auto;
  }

  .group {
    width: 60px;
  }
</style>
