<script lang="ts">
  import type { NodeLink } from '../../src/analysis/loaded-phase.ts';

  const { node }: { node: Pick<NodeLink, 'label'> & Partial<NodeLink> } = $props();
</script>

{#if node.category}<i style:background="var(--{node.category})" title={node.category}></i>{/if}{node.label}

<style>
  i {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin-right: 5px;
    border-radius: 2px;
  }
</style>
