<script lang="ts">
  import { getApp } from '../../widgets/app-context.ts';
  import ExpandableList from '../../widgets/ExpandableList.svelte';
  import Modal from '../../widgets/Modal.svelte';

  const { dumps } = getApp();
  const { onclose }: { onclose: () => void } = $props();
</script>

<Modal title="Warnings" width={680} {onclose}>
  <div class="scroll">
    <ExpandableList items={dumps.listing.warnings}>
      {#snippet row(warning)}<p>{warning}</p>{/snippet}
    </ExpandableList>
  </div>
</Modal>

<style>
  .scroll {
    flex: auto;
  }

  p {
    padding: 3px 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
