<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import { getApp } from '../../widgets/app-context.ts';
  import Profile from '../profile/Profile.svelte';
  import GraphPane from './GraphPane.svelte';
  import Notices from './Notices.svelte';
  import Tabs from './Tabs.svelte';

  const { ui, dumps, workspace, panes } = getApp();
  const { compilations, progress, warnings } = $derived(dumps.listing);
</script>

<div class="column">
  {#if dumps.isSample}
    <p class="sample">
      This is a sample. Drop your own dump here; making one takes a debug JVM.
      <button class="link" onclick={() => (ui.dialog = 'help')}>How to make a dump</button>
    </p>
  {/if}
  {#if workspace.current.tabs.length > 0}
    <Tabs />
    <PaneGroup direction="horizontal">
      {#each workspace.current.panes.flatMap((tab) => panes.of(tab) ?? []) as pane, order (pane)}
        {#if order > 0}<PaneResizer aria-label="Resize the panes" />{/if}
        <Pane {order} minSize={15}>
          <GraphPane {pane} />
        </Pane>
      {/each}
    </PaneGroup>
  {:else if dumps.listing.recording && compilations.length === 0}
    <Profile wide />
  {:else}
    <div class="empty">
      {#if compilations.some(({ phaseCount }) => phaseCount > 0)}
        <p>Choose a compilation on the left.</p>
        {#if !ui.showsLeft}<button class="link" onclick={() => ui.focus('compilations')}>Show the list</button>{/if}
      {:else if progress !== null}
        <p>Reading…</p>
      {:else}
        <p>There is no graph in this dump{dumps.served ? ' yet' : ''}.</p>
        {#each warnings as warning, i (i)}<p class="fault">{warning}</p>{/each}
        <button class="link" onclick={() => (ui.dialog = 'help')}>How to make a dump</button>
      {/if}
    </div>
  {/if}
  <Notices />
</div>

<style>
  .column {
    position: relative;
    background: var(--canvas);
  }

  .sample {
    padding: 4px var(--gap);
    border-bottom: 1px solid var(--border);
    background: var(--chosen);
  }

  .sample .link {
    text-decoration: underline;
  }

  .empty {
    display: grid;
    justify-items: center;
    gap: var(--gap);
    margin: auto;
    padding: 24px;
    color: var(--quiet);
  }
</style>
