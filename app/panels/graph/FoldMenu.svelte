<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import { DropdownMenu } from 'bits-ui';
  import { FOLD_KINDS, type FoldKind } from '../../../src/model/folding.ts';
  import { perform } from '../../actions/action.ts';
  import { FOLD_ACTIONS, FOLD_NAMES, isFolded } from '../../actions/fold.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import MenuContent from '../../widgets/MenuContent.svelte';

  const app = getApp();
  const { pane, isNarrow }: { pane: Pane; isNarrow: boolean } = $props();
  const PURPOSES: Record<FoldKind, string> = {
    loops: 'One box for each loop',
    methods: 'One box for each inlined call',
    cold: 'A tag for each trap and for the rethrow',
    sections: 'One box for each stretch of all other code',
  };
  const COMMANDS = [FOLD_ACTIONS.all, FOLD_ACTIONS.reset, FOLD_ACTIONS.bySize];
</script>

{#if isFolded(pane) && !isNarrow}
  <ActionButton action={{ ...FOLD_ACTIONS.all, enabled: undefined }} text="Unfold all" outlined />
{/if}
<DropdownMenu.Root>
  <DropdownMenu.Trigger aria-label="Fold" title="Fold the graph into groups" disabled={!pane.drawn}>
    <FoldVertical size={15} />{isNarrow ? '' : 'Fold'}
  </DropdownMenu.Trigger>
  <MenuContent align="end" sideOffset={4}>
    {#each FOLD_KINDS as kind (kind)}
      {const checked = $derived(pane.drawn?.folds.includes(kind) ?? false)}
      <DropdownMenu.CheckboxItem
        class="option"
        bind:checked={() => checked, () => perform(app, FOLD_ACTIONS[kind])}
        closeOnSelect={false}
        disabled={!FOLD_ACTIONS[kind].enabled?.(app)}
      >
        <span class="mark" aria-hidden="true">{checked ? '✓' : ''}</span>
        <div>
          <p class="name">{FOLD_NAMES[kind]}</p>
          <p class="quiet">{PURPOSES[kind]}</p>
        </div>
      </DropdownMenu.CheckboxItem>
    {/each}
    <div role="separator"></div>
    {#each COMMANDS as action (action.title)}
      <DropdownMenu.Item class="option" disabled={!action.enabled?.(app)} onSelect={() => perform(app, action)}>
        <span class="grow">{action.title}</span>
        {#if action.keys?.length}<kbd>{action.keys[0]}</kbd>{/if}
      </DropdownMenu.Item>
    {/each}
  </MenuContent>
</DropdownMenu.Root>

<style>
  .mark {
    width: 10px;
    color: var(--accent);
  }

  .name {
    font-weight: 600;
  }

  .name::first-letter {
    text-transform: uppercase;
  }

  [role='separator'] {
    margin: 4px 0;
    border-top: 1px solid var(--border);
  }
</style>
