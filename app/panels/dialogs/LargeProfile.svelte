<script lang="ts">
  import Modal from '../../widgets/Modal.svelte';
  import Profile from '../profile/Profile.svelte';

  const { onclose }: { onclose: () => void } = $props();
</script>

<Modal title="Profile" width={1600} {onclose}>
  <div class="column"><Profile wide /></div>
</Modal>

<style>
  .column {
    height: 74vh;
  }
</style>
