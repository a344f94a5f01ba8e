<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Scan from '@lucide/svelte/icons/scan';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { VIEW_ACTIONS } from '../../actions/view.ts';
  import type { Pane } from '../../state/pane/pane.svelte.ts';
  import ActionButton from '../../widgets/ActionButton.svelte';

  const { pane }: { pane: Pane } = $props();
</script>

<div class="choice" role="group" aria-label="Zoom">
  <ActionButton action={VIEW_ACTIONS.zoomOut} icon={ZoomOut} />
  <ActionButton action={VIEW_ACTIONS.actualSize} text="{Math.ceil(pane.viewport.camera.k * 100 - 0.01)}%" />
  <ActionButton action={VIEW_ACTIONS.zoomIn} icon={ZoomIn} />
  <ActionButton action={VIEW_ACTIONS.fit} icon={Scan} />
  <ActionButton action={VIEW_ACTIONS.relayout} icon={RefreshCw} />
</div>

<style>
  div {
    position: absolute;
    bottom: var(--gap);
    left: var(--gap);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
</style>
