<script lang="ts">
  import { BASIS_NOTES, type NodePosition } from '../../src/dialect/phase-positions.ts';
  import { describeFrame, type Frame } from '../../src/dialect/positions.ts';
  import { oneLine } from '../../src/model/text.ts';
  import { getApp } from './app-context.ts';
  import ExpandableList from './ExpandableList.svelte';

  const { ui } = getApp();
  const { position }: { position: NodePosition } = $props();

  function show(frame: Frame): void {
    ui.codeFrames = position.frames.slice(position.frames.indexOf(frame));
    ui.tool = 'Code';
  }
</script>

{#if position.frames.length === 0}
  <span class="quiet">unknown</span>
{:else}
  <ExpandableList items={position.frames}>
    {#snippet row(frame)}
      <button class="link mono" onclick={() => show(frame)}>{oneLine(describeFrame(frame))}</button>
    {/snippet}
  </ExpandableList>
  {#if position.basis !== 'own'}<p class="quiet">This is {BASIS_NOTES[position.basis]}.</p>{/if}
{/if}

<style>
  button {
    max-width: 100%;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
