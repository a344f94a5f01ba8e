<script lang="ts">
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import { count } from '../../../src/model/text.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Properties from '../../widgets/Properties.svelte';
  import Section from '../../widgets/Section.svelte';

  const { notices, reader } = getApp();
  const { graphRef }: { graphRef: GraphRef } = $props();
  const facts = new AsyncValue(notices, () => graphRef, reader.phaseFacts);
</script>

{#if facts.value}
  {const { options, counts, stack, properties, ofCompilation } = $derived(facts.value)}
  <div class="scroll">
    <p class="note">
      {Object.entries(counts)
        .flatMap(([what, amount]) => (amount > 0 || what === 'node' ? count(amount, what) : []))
        .join(' · ')}
      <br />On the command line: <code>{options}</code>
    </p>
    {#if stack.length > 0}
      <Section title="Printed from">
        <ol class="mono">
          {#each stack as frame, i (i)}<li>{frame}</li>{/each}
        </ol>
      </Section>
    {/if}
    {#if properties.length > 0}<Section title="Phase"><Properties rows={properties} /></Section>{/if}
    <Section title="Compilation"><Properties rows={ofCompilation} /></Section>
  </div>
{/if}

<style>
  li {
    padding-left: 2ch;
    text-indent: -2ch;
    overflow-wrap: anywhere;
  }
</style>
