<script lang="ts">
  import { getApp } from '../../widgets/app-context.ts';
  import Expand from './Expand.svelte';
  import Help from './Help.svelte';
  import LargeProfile from './LargeProfile.svelte';
  import Palette from './Palette.svelte';
  import Save from './Save.svelte';
  import Shortcuts from './Shortcuts.svelte';
  import Warnings from './Warnings.svelte';

  const { ui } = getApp();
  const DIALOGS = {
    palette: Palette,
    shortcuts: Shortcuts,
    save: Save,
    help: Help,
    warnings: Warnings,
    expand: Expand,
    profile: LargeProfile,
  };
</script>

{#if ui.dialog}
  {const Dialog = $derived(DIALOGS[ui.dialog])}
  <Dialog onclose={() => (ui.dialog = undefined)} />
{/if}
{#if ui.script !== undefined}
  {#await import('./ScriptEditor.svelte') then { default: ScriptEditor }}
    <ScriptEditor opened={ui.script ?? ''} onclose={() => (ui.script = undefined)} />
  {/await}
{/if}
