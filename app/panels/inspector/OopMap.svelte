<script lang="ts">
  import NodeButton from '../../widgets/NodeButton.svelte';
  import type { SafepointRow } from '../../../src/analysis/back-end.ts';

  const { safepoint }: { safepoint: SafepointRow } = $props();
  const { offset, slots } = $derived(safepoint);
</script>

{#if slots.length > 0}
  <table>
    <thead><tr><th>Slot</th><th>Kind</th><th>Defined by</th></tr></thead>
    <tbody>
      {#each slots as { location, kind, trace }, i (i)}
        <tr>
          <td><code>{location}</code></td>
          <td>{kind}</td>
          <td>
            {#each trace as node, step (step)}
              <div>
                {#if step > 0}<span class="quiet">copy of</span>{/if}
                <NodeButton {node} />
              </div>
            {:else}
              <span class="quiet">unknown</span>
            {/each}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else}
  <p>No reference is live here.</p>
{/if}
{#if offset !== null}<p class="quiet">At code offset {offset} (0x{offset.toString(16)})</p>{/if}

<style>
  table {
    border-collapse: collapse;
  }

  th,
  td {
    padding: 1px 12px 1px 0;
    text-align: left;
    vertical-align: baseline;
  }

  th {
    color: var(--quiet);
    font-weight: 400;
  }
</style>
