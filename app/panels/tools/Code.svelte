<script lang="ts">
  import { untrack } from 'svelte';
  import type { CodePlace, CodeStep, Listing } from '../../../src/analysis/code.ts';
  import type { GraphRef } from '../../../src/analysis/shown-graph.ts';
  import type { Frame } from '../../../src/dialect/positions.ts';
  import { count, printable } from '../../../src/model/text.ts';
  import { perform } from '../../actions/action.ts';
  import { showNodes } from '../../actions/navigation.ts';
  import { hottestFirst, inliningRows } from '../../state/code-rows.ts';
  import { AsyncValue, whenChanged } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import SampleShare from '../../widgets/SampleShare.svelte';
  import SortBySamples from '../../widgets/SortBySamples.svelte';

  const app = getApp();
  const { ui, notices, reader, javaSources, workspace, inspection } = app;
  const { graphRef }: { graphRef: GraphRef } = $props();

  let method = $state(0);
  let showsSource = $state(false);
  /** What was picked here, and the selection that it made. While that stands, the panel does not jump. */
  let picked = $state.raw<{ place: CodePlace; selection: unknown }>();
  const own = $derived(picked?.selection === workspace.view?.selection ? picked?.place : undefined);

  const methods = new AsyncValue(notices, () => graphRef, reader.methods);
  const listing = new AsyncValue(
    notices,
    () => [graphRef, method] as const,
    (question) => reader.listing(...question),
  );
  const path = new AsyncValue(
    notices,
    () => inspection.ref && ([graphRef, inspection.ref] as const),
    (question) => reader.codePath(...question),
  );
  const recorded = new AsyncValue(notices, () => (app.profile.recording ? graphRef : undefined), reader.codeProfile);
  let bySamples = $state(false);
  const tree = $derived(inliningRows(methods.value ?? [], recorded.value?.methods ?? []));
  const file = $derived(methods.value?.[method]?.file ?? undefined);
  const source = new AsyncValue(
    notices,
    () =>
      showsSource && file
        ? { file, dropped: [...javaSources.opened.values()].map((one) => one.lastModified) }
        : undefined,
    (question) => javaSources.lines(question.file),
  );

  const { instructions = [], nodesAtBci, nodesAtLine } = $derived<Partial<Listing>>(listing.value ?? {});
  const samplesAtBci = (bci: number): number | undefined => recorded.value?.methods[method]?.atBci.get(bci);
  const samplesAtLine = (line: number): number | undefined => recorded.value?.lines.get(file ?? null)?.get(line);
  const bytecodes = $derived(bySamples ? hottestFirst(instructions, ({ bci }) => samplesAtBci(bci)) : instructions);
  const stepIn = (position: number): CodeStep | undefined => path.value?.find((step) => step.method === position);
  const here = $derived(own?.method === method && (own.bci ?? own.line) !== undefined ? own : stepIn(method));
  const inOrder = $derived((source.value ?? []).map((text, i) => ({ line: i + 1, text })));
  const lines = $derived(bySamples ? hottestFirst(inOrder, ({ line }) => samplesAtLine(line)) : inOrder);

  whenChanged(
    () => graphRef.compilation,
    () => (method = 0),
  );
  $effect(() => {
    const innermost = path.value?.at(-1);
    if (innermost && !untrack(() => own)) method = innermost.method;
  });
  whenChanged(
    () => ui.codeFrames,
    (frames) => frames && perform(app, { run: () => showFrame(frames) }),
  );

  async function showFrame(frames: readonly Frame[]): Promise<void> {
    ui.codeFrames = undefined;
    const step = await reader.stepOfFrames(graphRef, frames);
    if (!step) return;
    picked = { place: { ...step, line: step.line ?? undefined }, selection: workspace.view?.selection };
    method = step.method;
  }

  function pick(place: CodePlace): void {
    method = place.method;
    // A method on the selected node's own stack is only looked at.
    if ((place.bci ?? place.line) === undefined && !own && stepIn(place.method)) return;
    void perform(app, {
      async run() {
        showNodes(app, await reader.nodesOfCode(graphRef, place));
        picked = { place, selection: workspace.view?.selection };
      },
    });
  }
</script>

{#snippet nodeCount(amount: number | undefined)}
  {#if amount}<span class="number" title={count(amount, 'node')}>{amount}</span>{/if}
{/snippet}

{#if methods.value?.length === 0}
  <p class="note">The dump has no bytecodes for this compilation.</p>
{:else if methods.value}
  <div class="column tree" style:--rows={tree.length + tree.filter(({ refusal }) => refusal).length}>
    <List
      label="Inlining tree"
      items={tree}
      current={tree.findIndex(({ place }) => place.method === method && place.bci === undefined)}
      onpick={({ place }) => pick(place)}
    >
      {#snippet row({ place, name, shortName, bci, depth, samples, refusal })}
        <span
          class={['clip grow mono', { stacked: !refusal && stepIn(place.method), quiet: refusal }]}
          style:padding-left="{Math.min(depth, 12) * 10}px"
          title={name}
        >
          {#if depth > 0}<span class="quiet">@{bci}</span>{/if}
          {shortName}
          {#if refusal}<span class="changed refusal">not inlined: {refusal}</span>{/if}
        </span>
        {#if !refusal}<SampleShare {samples} />{/if}
      {/snippet}
    </List>
  </div>
  <div class="strip">
    <div class="choice" role="group" aria-label="Form of the code">
      <button aria-pressed={!showsSource} onclick={() => (showsSource = false)}>Bytecodes</button>
      <button aria-pressed={showsSource} onclick={() => (showsSource = true)}>Source</button>
    </div>
    <span class="clip grow quiet">{showsSource ? file : methods.value[method]?.name}</span>
    <SortBySamples bind:pressed={bySamples} />
  </div>
  {#if !showsSource}
    <List
      label="Bytecodes"
      items={bytecodes}
      order={bySamples}
      current={bytecodes.findIndex(({ bci }) => bci === here?.bci)}
      onpick={({ bci }) => pick({ method, bci })}
    >
      {#snippet row({ bci, opcode, operands, profile })}
        <span class="number place">{bci}</span>
        <div class="grow code mono">
          <p><b class={{ quiet: !nodesAtBci?.has(bci) }}>{printable(opcode)}</b> {printable(operands)}</p>
          {#each profile as counted, i (i)}<p class="quiet profile">{printable(counted)}</p>{/each}
        </div>
        {@render nodeCount(nodesAtBci?.get(bci))}
        <SampleShare samples={samplesAtBci(bci)} />
      {/snippet}
    </List>
  {:else if source.value}
    <List
      label="Source"
      items={lines}
      order={bySamples}
      current={lines.findIndex(({ line }) => line === here?.line)}
      start={lines.findIndex(({ line }) => nodesAtLine?.has(line))}
      onpick={(one) => pick({ method, line: one.line })}
    >
      {#snippet row(one)}
        <span class="number place">{one.line}</span>
        <p class={['grow code mono', { quiet: !nodesAtLine?.has(one.line) }]}>{printable(one.text)}</p>
        {@render nodeCount(nodesAtLine?.get(one.line))}
        {#if samplesAtLine(one.line)}<SampleShare samples={samplesAtLine(one.line)} />{/if}
      {/snippet}
    </List>
  {:else if !source.pending}
    <p class="note">Drop {file ?? 'the Java file'} here, or start idealscope with <code>--source DIR</code>.</p>
  {/if}
{/if}

<style>
  .tree {
    flex: none;
    height: min(30%, var(--rows) * var(--row) + 1px);
    border-bottom: 1px solid var(--border);
  }

  .refusal {
    display: block;
    white-space: normal;
  }

  .stacked {
    font-weight: 700;
  }

  .place {
    align-self: start;
    min-width: 24px;
    padding-top: 3px;
  }

  .code {
    padding: 2px 0;
    tab-size: 4;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  div.code {
    display: grid;
  }

  .profile {
    padding-left: 2ch;
    font-size: 10px;
  }
</style>
