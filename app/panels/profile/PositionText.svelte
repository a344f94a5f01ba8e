<script lang="ts">
  import type { PositionRow } from '../../../src/analysis/profile/on-graph.ts';
  import { count, grouped } from '../../../src/model/text.ts';

  const { position }: { position: PositionRow } = $props();
  const { frames, native, match, nodes } = $derived(position);
  const MATCHES = {
    bytecode: '',
    method: ', by method alone',
    inlined: ' of its inlined callee',
    call: ' of the call, since it is not inlined here',
  };
</script>

<div class="grow">
  <p class="clip mono" title={frames[0]}>{frames[0]}</p>
  {#each frames.slice(1) as caller, i (i)}<p class="clip mono quiet" title={caller}>in {caller}</p>{/each}
  <p class="quiet facts">
    {count(position.samples, 'sample')}{native > 0 ? `, ${grouped(native)} of them in native code` : ''} ·
    {match ? `${count(nodes.length, 'node')}${MATCHES[match]}` : 'no node in this phase'}
  </p>
</div>

<style>
  div {
    padding: 2px 0;
  }

  .facts {
    font-size: 11px;
  }
</style>
