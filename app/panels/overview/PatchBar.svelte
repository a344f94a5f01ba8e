<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Copy from '@lucide/svelte/icons/copy';
  import { OVERVIEW_ACTIONS } from '../../actions/overview.ts';
  import type { RunFiles } from '../../state/patch.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';
  import { getApp } from '../../widgets/app-context.ts';

  const { patch } = getApp().overview;
</script>

{#snippet run(side: keyof RunFiles, title: string)}
  {const files = $derived(patch.runs?.[side] ?? [])}
  <label>
    <span class="quiet">{title}</span>
    <select
      value={files.length === 1 ? files[0] : -1}
      onchange={({ currentTarget }) => patch.choose(side, [Number(currentTarget.value)])}
    >
      {#if files.length !== 1}
        <option value={-1} disabled>{files.length === 0 ? 'choose a file' : `${files.length} files`}</option>
      {/if}
      {#each patch.files as { index, label } (index)}<option value={index}>{label}</option>{/each}
    </select>
  </label>
{/snippet}

{#if patch.files.length > 1}
  {@render run('earlier', 'Earlier')}
  <ActionButton action={OVERVIEW_ACTIONS.swap} icon={ArrowLeftRight} />
  {@render run('later', 'Later')}
{/if}
<ActionButton action={OVERVIEW_ACTIONS.addRun} text="Open an earlier run…" outlined />
<ActionButton action={OVERVIEW_ACTIONS.copy} icon={Copy} text="Markdown" />
{#if patch.facts.status === 'running'}<progress aria-label="Compared" value={patch.progress}></progress>{/if}

<style>
  select {
    max-width: 180px;
    text-overflow: ellipsis;
  }

  progress {
    width: 90px;
    accent-color: var(--accent);
  }
</style>
