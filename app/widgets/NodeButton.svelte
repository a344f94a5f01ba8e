<script lang="ts">
  import type { NodeLink } from '../../src/analysis/loaded-phase.ts';
  import { showNodes } from '../actions/navigation.ts';
  import { getApp } from './app-context.ts';
  import NodeName from './NodeName.svelte';

  const app = getApp();
  interface Props {
    node: Pick<NodeLink, 'label' | 'ref'> & Partial<NodeLink>;
    /** By default the node is selected in the picture on view. */
    onclick?: () => void;
  }

  const { node, onclick }: Props = $props();
</script>

<button class="link mono" onclick={onclick ?? (() => showNodes(app, [node.ref]))}><NodeName {node} /></button>
