<script lang="ts">
  import { goToNode } from '../../actions/navigation.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import NodeButton from '../../widgets/NodeButton.svelte';
  import Section from '../../widgets/Section.svelte';
  import BlockOrRangeDetails from './BlockOrRangeDetails.svelte';
  import History from './History.svelte';
  import NodeDetails from './NodeDetails.svelte';
  import SelectionBar from './SelectionBar.svelte';

  const app = getApp();
  const { panes, inspection } = app;
  const pane = $derived(panes.active);
  const { gone, facts } = $derived(inspection.details.value ?? {});
</script>

<section class="column" aria-label="Inspector">
  {#if pane?.picked && panes.graphRef}
    <BlockOrRangeDetails graphRef={panes.graphRef} picked={pane.picked} />
  {:else if pane?.drawn && inspection.ref && (gone || facts)}
    <SelectionBar {pane} {facts} />
    <div class="scroll">
      {#if gone}
        <p class="gone">
          <NodeButton node={gone} onclick={() => goToNode(app, gone.ref)} />
          {#if !facts}
            is not in {pane.drawn.incomplete ? 'the part that the file has of' : ''} this phase.
          {:else if gone.ref.phase < facts.node.ref.phase}
            was replaced by this node.
          {:else}
            will replace this node.
          {/if}
        </p>
      {/if}
      {#if facts}<NodeDetails {pane} {facts} />{/if}
      <Section title="History"><History ref={facts?.node.ref ?? inspection.ref} /></Section>
    </div>
  {:else}
    <div class="note">
      <p>Click a node for its properties, inputs, users and history.</p>
      <dl>
        <dt><kbd>[</kbd> <kbd>]</kbd></dt>
        <dd>Step through the phases</dd>
        <dt><kbd>D</kbd></dt>
        <dd>See what a phase changed</dd>
        <dt>Double-click</dt>
        <dd>Show only a node and its neighbours</dd>
        <dt>Shift+drag</dt>
        <dd>Select a rectangle</dd>
        <dt><kbd>Ctrl+K</kbd></dt>
        <dd>Every command</dd>
      </dl>
    </div>
  {/if}
</section>

<style>
  .gone {
    padding: 0 var(--gap) 6px;
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px 12px;
    margin-top: 12px;
  }
</style>
