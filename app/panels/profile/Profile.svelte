<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import { count, oneLine } from '../../../src/model/text.ts';
  import { PROFILE_ACTIONS } from '../../actions/profile.ts';
  import { PROFILE_VIEWS } from '../../state/profile.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';
  import FlameGraph from './FlameGraph.svelte';
  import HotList from './HotList.svelte';
  import RecordedEvents from './RecordedEvents.svelte';
  import Sites from './Sites.svelte';

  const VIEWS = { 'Flame graph': FlameGraph, Hot: HotList, Sites, Events: RecordedEvents };

  /** `wide` is for the middle of the window and for the dialog, which have room for the name and the warnings. */
  const { wide = false }: { wide?: boolean } = $props();
  const { ui, profile } = getApp();
  const View = $derived(VIEWS[profile.view]);
  const warnings = $derived(profile.overview.value?.warnings ?? []);
</script>

{#if profile.recording}
  <div class="strip">
    <div class="choice" role="group" aria-label="View of the profile">
      {#each PROFILE_VIEWS as view (view)}
        <button aria-pressed={profile.view === view} onclick={() => (profile.view = view)}>{view}</button>
      {/each}
    </div>
    <span class="grow clip quiet">
      {#if wide}{oneLine(profile.recording.name)}: {count(profile.recording.samples, 'sample')}{/if}
    </span>
    {#if !wide}<ActionButton action={PROFILE_ACTIONS.enlarge} icon={Maximize} />{/if}
  </div>
  {#if wide}
    {#each warnings as warning, i (i)}<p class="warning changed">⚠ {warning}</p>{/each}
  {:else if warnings.length > 0}
    <p class="warning">
      <button class="link" onclick={() => (ui.dialog = 'warnings')}>
        ⚠ {count(warnings.length, 'warning')} about this recording
      </button>
    </p>
  {/if}
  <View />
{:else}
  <p class="note">
    Drop a JFR recording here to see which nodes are hot. Make one with
    <code>-XX:StartFlightRecording:settings=profile,filename=run.jfr</code> and
    <code>-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints</code>.
  </p>
{/if}

<style>
  .warning {
    padding: 0 var(--gap) 5px;
  }

  code {
    overflow-wrap: anywhere;
  }
</style>
