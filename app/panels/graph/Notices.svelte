<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { getApp } from '../../widgets/app-context.ts';

  const { notices } = getApp();
</script>

<div class="notices" aria-live="polite">
  {#each notices.all as notice (notice)}
    <div class="floating {notice.kind}" role={notice.kind === 'done' ? undefined : 'alert'}>
      <p class="grow">{notice.message}</p>
      <button aria-label="Dismiss" onclick={() => notices.dismiss(notice)}><X size={14} /></button>
    </div>
  {/each}
</div>

<style>
  .notices {
    position: absolute;
    bottom: 48px;
    left: 50%;
    z-index: 15;
    display: grid;
    gap: 6px;
    width: max-content;
    max-width: 92%;
    translate: -50%;
  }

  .floating {
    display: flex;
    gap: var(--gap);
    padding: 5px 4px 5px 10px;
    border-left: 4px solid var(--added);
  }

  .error {
    border-left-color: var(--removed);
  }

  .warning {
    border-left-color: var(--changed);
  }

  p {
    padding-top: 3px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
