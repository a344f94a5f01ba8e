<script lang="ts">
  import { untrack } from 'svelte';
  import { CATEGORIES } from '../../src/dialect/category.ts';
  import { THEMES } from '../../src/render/theme.ts';
  import { perform } from '../actions/action.ts';
  import { droppedFiles } from '../actions/dropped-files.ts';
  import { openFiles } from '../actions/files.ts';
  import type { App } from '../state/app.svelte.ts';
  import { setApp } from '../widgets/app-context.ts';
  import Split from '../widgets/Split.svelte';
  import { COMMANDS } from './commands.ts';
  import Compilations from './Compilations.svelte';
  import Dialogs from './dialogs/Dialogs.svelte';
  import Graphs from './graph/Graphs.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import { handleKey, handlePaste } from './keyboard.ts';
  import Overview from './overview/Overview.svelte';
  import Phases from './Phases.svelte';
  import StatusBar from './StatusBar.svelte';
  import Toolbar from './Toolbar.svelte';
  import PanelRail from './tools/PanelRail.svelte';
  import Tools from './tools/Tools.svelte';

  const props: { app: App } = $props();
  const app = setApp(untrack(() => props.app));
  const { settings, dumps, ui, overview } = app;
  /** In percent. The sides take a smaller share of a large window. */
  const LEFT_SHARE = Math.max(16, Math.min(24, Math.round(26_500 / innerWidth)));
  const RIGHT_SHARE = Math.max(21, Math.min(32, Math.round(33_000 / innerWidth)));
  const isRecordingAlone = $derived(dumps.listing.recording !== null && dumps.listing.compilations.length === 0);
  let dropping = $state(false);
  const listShare = $derived(dumps.listing.compilations.length > 4 ? 45 : 16);

  $effect(() => {
    const { dataset, style } = document.documentElement;
    dataset.theme = settings.theme;
    for (const category of CATEGORIES) style.setProperty(`--${category}`, THEMES[settings.theme].hues[category]);
  });

  /** Following waits by itself while a dialog is open, so typing in one does not stop it. */
  function pauseFollowing({ target }: Event): void {
    const isText = target instanceof Element && target.matches('textarea, input:not([type])');
    if (isText && !ui.hasDialog) app.live.pause();
  }

  function dragOver(event: DragEvent): void {
    dropping = event.dataTransfer?.types.includes('Files') ?? false;
    if (dropping) event.preventDefault();
  }

  function drop(event: DragEvent): void {
    const { dataTransfer } = event;
    dropping = false;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    void perform(app, { run: async () => openFiles(app, await droppedFiles(app.reader, dataTransfer)) });
  }
</script>

<svelte:head><title>{dumps.inputs[0] ? `${dumps.inputs[0].name} · ` : ''}idealscope</title></svelte:head>

<svelte:window
  onkeydown={(event) => handleKey(app, event, COMMANDS)}
  oninputcapture={pauseFollowing}
  onpaste={(event) => handlePaste(app, event)}
  ondragover={dragOver}
  ondragleave={({ relatedTarget }) => (dropping &&= relatedTarget !== null)}
  ondrop={drop}
/>

{#snippet compilations()}<Compilations />{/snippet}
{#snippet phases()}<Phases />{/snippet}
{#snippet inspector()}<Inspector />{/snippet}
{#snippet tools()}<Tools />{/snippet}
{#snippet left()}
  <Split
    name="left"
    direction="vertical"
    parts={[
      { content: compilations, size: listShare },
      { content: phases, size: 100 - listShare },
    ]}
  />
{/snippet}
{#snippet middle()}<Graphs />{/snippet}
{#snippet right()}
  <Split
    name="right"
    direction="vertical"
    parts={[
      { content: inspector, size: 40, hidden: ui.inspector !== 'open', hide: () => (ui.inspector = 'closed') },
      { content: tools, size: 60, hidden: ui.tool === undefined, hide: () => (ui.tool = undefined) },
    ]}
  />
{/snippet}
{#snippet columns()}
  <Split
    name="columns"
    direction="horizontal"
    parts={[
      {
        content: left,
        size: LEFT_SHARE,
        hidden: !ui.showsLeft || isRecordingAlone,
        hide: () => (ui.showsLeft = false),
      },
      { content: middle, size: 100 - LEFT_SHARE - RIGHT_SHARE },
      { content: right, size: RIGHT_SHARE, hidden: !ui.showsRight, hide: () => (ui.showsRight = false) },
    ]}
  />
{/snippet}
{#snippet wholeRuns()}<Overview />{/snippet}

<div class="explorer">
  <Toolbar />
  <main>
    <Split
      name="rows"
      direction="vertical"
      parts={[
        { content: columns, size: 64 },
        { content: wholeRuns, size: 36, hidden: !overview.page, hide: () => (overview.page = undefined) },
      ]}
    />
    <PanelRail />
    {#if ui.isWaiting}<div class="waiting" role="progressbar" aria-label="Working"></div>{/if}
  </main>
  <StatusBar />
  {#if dropping}<div class="drop">Drop dumps to open them, or .java files to see their source</div>{/if}
</div>
<Dialogs />

<style>
  .explorer {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100dvh;
  }

  main {
    position: relative;
    display: flex;
  }

  .waiting {
    position: absolute;
    inset: 0 0 auto;
    z-index: 10;
    height: 2px;
    background: linear-gradient(90deg, transparent, var(--accent), transparent) 0 / 40% no-repeat;
    animation: sweep 1.2s linear infinite;
  }

  @keyframes sweep {
    from {
      background-position-x: -70%;
    }
    to {
      background-position-x: 170%;
    }
  }

  @media (prefers-reduced-motion: reduce) {
    .waiting {
      background: var(--accent);
      animation: none;
    }
  }

  .drop {
    position: fixed;
    inset: 10px;
    z-index: 50;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: color-mix(in srgb, var(--chosen) 88%, transparent);
    font-size: 18px;
    pointer-events: none;
  }
</style>
