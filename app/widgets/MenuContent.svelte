<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { getApp } from './app-context.ts';

  /** The open part of a menu. After a choice the focus goes to the graph, so that the keys act on it again. */
  const props: DropdownMenu.ContentProps = $props();
  const { ui } = getApp();
  let isDismissed = false;

  function onCloseAutoFocus(event: Event): void {
    if (isDismissed) return;
    event.preventDefault();
    if (!ui.hasDialog) ui.focus('graph');
  }
</script>

<DropdownMenu.Content
  class="floating"
  style="padding: 4px 0"
  onOpenAutoFocus={() => (isDismissed = false)}
  onEscapeKeydown={() => (isDismissed = true)}
  onInteractOutside={() => (isDismissed = true)}
  {onCloseAutoFocus}
  {...props}
/>
