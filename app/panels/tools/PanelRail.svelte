<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { DropdownMenu } from 'bits-ui';
  import { SvelteSet } from 'svelte/reactivity';
  import { hintOf, perform } from '../../actions/action.ts';
  import { WINDOW_ACTIONS } from '../../actions/window.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import { offeredPanels, type ToolPanel } from './registry.ts';

  const app = getApp();
  const { ui } = app;
  /** A panel that was opened once keeps its button until the page is closed. */
  const used = new SvelteSet<string>();
  const hasButton = ({ name, prominent }: ToolPanel): boolean =>
    used.has(name) || (typeof prominent === 'function' ? prominent(app) : prominent === true);
  const others = $derived(offeredPanels(app).filter((panel) => !hasButton(panel)));

  $effect(() => {
    if (ui.tool !== undefined) used.add(ui.tool);
  });
</script>

<section aria-label="Panels">
  <button
    title={hintOf(WINDOW_ACTIONS.inspector)}
    aria-pressed={ui.inspector === 'open'}
    onclick={() => perform(app, WINDOW_ACTIONS.inspector)}
  >
    <ScanSearch size={16} />Node
  </button>
  <div role="tablist" aria-label="Tools" aria-orientation="vertical">
    {#each offeredPanels(app).filter(hasButton) as { name, purpose, keys, icon } (name)}
      {const Icon = $derived(icon ?? PanelRight)}
      <button
        role="tab"
        title={[purpose ?? name, keys && `(${keys[0]})`].filter(Boolean).join(' ')}
        aria-selected={ui.tool === name}
        data-focus={ui.tool === name ? 'tool' : undefined}
        onclick={() => (ui.tool = ui.tool === name ? undefined : name)}
      >
        <Icon size={16} /><span class="clip">{name}</span>
      </button>
    {/each}
  </div>
  {#if others.length > 0}
    <DropdownMenu.Root>
      <DropdownMenu.Trigger aria-label="More panels"><Ellipsis size={16} />More</DropdownMenu.Trigger>
      <DropdownMenu.Content class="floating" side="left" align="center" sideOffset={6} style="padding: 4px 0">
        {#each others as { name, purpose, icon } (name)}
          {const Icon = $derived(icon ?? PanelRight)}
          <DropdownMenu.Item class="option" onSelect={() => (ui.tool = name)}>
            <Icon size={16} />
            <div>
              <b>{name}</b>
              <p class="quiet">{purpose}</p>
            </div>
          </DropdownMenu.Item>
        {/each}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  {/if}
</section>

<style>
  section {
    flex: none;
    width: 58px;
    overflow: hidden auto;
    padding: 2px;
    border-left: 1px solid var(--border);
    background: var(--bar);
  }

  [role='tablist'] {
    margin-top: 2px;
    padding-top: 2px;
    border-top: 1px solid var(--border);
  }

  section :global(button) {
    display: flex;
    flex-direction: column;
    justify-content: center;
    gap: 1px;
    width: 100%;
    height: 44px;
    padding: 0;
    font-size: 10px;
  }

  button[aria-selected='true'],
  button[aria-selected='true']:hover:enabled {
    background: var(--chosen);
    color: var(--accent);
  }

  span {
    max-width: 100%;
  }
</style>
