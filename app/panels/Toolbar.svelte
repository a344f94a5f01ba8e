<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import Command from '@lucide/svelte/icons/command';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SunMoon from '@lucide/svelte/icons/sun-moon';
  import Table from '@lucide/svelte/icons/table-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { hintOf, perform } from '../actions/action.ts';
  import { FILE_ACTIONS } from '../actions/files.ts';
  import { OVERVIEW_ACTIONS } from '../actions/overview.ts';
  import { VIEW_ACTIONS } from '../actions/view.ts';
  import { WINDOW_ACTIONS } from '../actions/window.ts';
  import ActionButton from '../widgets/ActionButton.svelte';
  import { getApp } from '../widgets/app-context.ts';
  import ExportMenu from './ExportMenu.svelte';
  import SearchField from './SearchField.svelte';
  import TemplateField from './TemplateField.svelte';

  const app = getApp();
  const { workspace } = app;
  const { view } = $derived(workspace);
</script>

<header class="strip">
  <h1 class="unseen">idealscope</h1>
  <ActionButton action={FILE_ACTIONS.open} icon={FolderOpen} text="Open" />
  <ActionButton
    action={OVERVIEW_ACTIONS.summary}
    icon={Table}
    text="Overview"
    pressed={app.overview.page === 'summary'}
  />
  <div class="choice" role="group" aria-label="View">
    <ActionButton action={VIEW_ACTIONS.sea} text="Sea" pressed={view?.view === 'sea'} />
    <ActionButton action={VIEW_ACTIONS.blocks} text="Blocks" pressed={view?.view === 'blocks'} />
    <ActionButton action={VIEW_ACTIONS.cfg} text="CFG" pressed={view?.view === 'cfg'} />
  </div>
  <div class="choice" role="group" aria-label="Detail" title={hintOf(VIEW_ACTIONS.raw)}>
    {#each [false, true] as raw (raw)}
      <button
        disabled={!view}
        aria-pressed={view?.raw === raw}
        onclick={() => view?.raw !== raw && perform(app, VIEW_ACTIONS.raw)}
      >
        {raw ? 'Raw' : 'Readable'}
      </button>
    {/each}
  </div>
  <TemplateField />
  <SearchField />
  <span class="space"></span>
  <ActionButton action={WINDOW_ACTIONS.undo} icon={Undo} />
  <ActionButton action={WINDOW_ACTIONS.redo} icon={Redo} />
  <ExportMenu />
  <ActionButton action={WINDOW_ACTIONS.palette} icon={Command} />
  <ActionButton action={VIEW_ACTIONS.theme} icon={SunMoon} />
  <ActionButton action={WINDOW_ACTIONS.help} icon={CircleQuestionMark} />
</header>

<style>
  header {
    z-index: 10;
    flex-wrap: wrap;
    min-height: 38px;
    border-bottom: 1px solid var(--border);
    background: var(--bar);
  }

  .space {
    margin-left: auto;
  }
</style>
