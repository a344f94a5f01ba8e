<script lang="ts">
  import { count } from '../../../src/model/text.ts';
  import { Answer } from '../../state/answers.svelte.ts';
  import { reader } from '../../state/reader.ts';
  import Properties from '../../widgets/Properties.svelte';
  import Section from '../../widgets/Section.svelte';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';

  const { graphRef }: { graphRef: GraphRef } = $props();
  const facts = new Answer(() => graphRef, reader.phaseFacts);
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
