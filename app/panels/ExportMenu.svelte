<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { DropdownMenu } from 'bits-ui';
  import { perform, type Action } from '../actions/action.ts';
  import { FILE_ACTIONS } from '../actions/files.ts';
  import { getApp } from '../widgets/app-context.ts';
  import MenuContent from '../widgets/MenuContent.svelte';

  const app = getApp();
  const GROUPS: readonly (readonly Action[])[] = [
    [FILE_ACTIONS.svg, FILE_ACTIONS.png, FILE_ACTIONS.pdf, FILE_ACTIONS.dot],
    [FILE_ACTIONS.copyPicture, FILE_ACTIONS.copyNodes, FILE_ACTIONS.copyLink],
    [FILE_ACTIONS.save],
  ];
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger><Download size={15} />Export</DropdownMenu.Trigger>
  <MenuContent align="end" sideOffset={4}>
    {#each GROUPS as actions, i (i)}
      {#if i > 0}<div role="separator"></div>{/if}
      {#each actions as action (action.title)}
        <DropdownMenu.Item class="option" disabled={!action.enabled?.(app)} onSelect={() => perform(app, action)}>
          <span class="grow">{action.title}</span>
          {#if action.keys?.length}<kbd>{action.keys[0]}</kbd>{/if}
        </DropdownMenu.Item>
      {/each}
    {/each}
  </MenuContent>
</DropdownMenu.Root>

<style>
  [role='separator'] {
    margin: 4px 0;
    border-top: 1px solid var(--border);
  }
</style>
