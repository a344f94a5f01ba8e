<script lang="ts">
  import type { FrameLinks, SlotLink, StateLinks } from '../../../src/analysis/explain.ts';
  import { describeFrame } from '../../../src/dialect/positions.ts';
  import { oneLine } from '../../../src/model/text.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import NodeButton from '../../widgets/NodeButton.svelte';

  const { state }: { state: StateLinks } = $props();

  interface Slot {
    readonly name: string;
    readonly node: SlotLink;
  }

  /** Dead slots that follow each other share a row. */
  function slotsOf(kind: string, nodes: readonly SlotLink[]): Slot[] {
    const slots: Slot[] = [];
    for (let first = 0, last = 0; first < nodes.length; first = ++last) {
      while (nodes[first] === null && nodes[last + 1] === null) last++;
      slots.push({ name: `${kind} ${first}${last > first ? `–${last}` : ''}`, node: nodes[first] });
    }
    return slots;
  }

  function frameSlotsOf({ locals, stack, monitors }: FrameLinks): Slot[] {
    const locked = monitors.map(({ object }) => object);
    return [...slotsOf('local', locals), ...slotsOf('stack', stack), ...slotsOf('monitor', locked)];
  }
</script>

{#snippet slot({ name, node }: Slot)}
  <span class="quiet name">{oneLine(name)}</span>
  {#if node}<NodeButton {node} />{:else}<span class="quiet">dead</span>{/if}
{/snippet}

{#if state.undecodable !== null}<p>Unknown. {state.undecodable}</p>{/if}
{#each state.frames as frame, depth (depth)}
  <h3 class="mono">{oneLine(describeFrame(frame))}</h3>
  <ExpandableList items={frameSlotsOf(frame)} row={slot} />
{/each}
{#each state.objects as { node, className, fields } (node.ref.id)}
  <h3>
    <NodeButton {node} /> is a scalar-replaced <code>{oneLine(className ?? 'object')}</code>
  </h3>
  <ExpandableList items={fields.map((field, at) => ({ ...field, name: field.name ?? `field ${at}` }))} row={slot} />
{/each}

<style>
  h3 {
    font-size: inherit;
    font-weight: 400;
    overflow-wrap: anywhere;
  }

  h3:not(:first-child) {
    margin-top: 6px;
  }

  .name {
    min-width: 72px;
    padding-left: 8px;
  }
</style>
