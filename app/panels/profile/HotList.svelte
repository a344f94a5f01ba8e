<script lang="ts">
  import type { PositionRow } from '../../../src/analysis/profile/on-graph.ts';
  import { percent } from '../../../src/model/text.ts';
  import { perform } from '../../actions/action.ts';
  import { goToFrame, goToNodes } from '../../actions/profile.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import SampleShare from '../../widgets/SampleShare.svelte';
  import PositionText from './PositionText.svelte';

  interface Row {
    readonly heading?: string;
    readonly text?: string;
    readonly samples?: number;
    readonly method?: { readonly method: string; readonly total: number };
    readonly position?: PositionRow;
  }

  const app = getApp();
  const { notices, reader, dumps, panes, profile } = app;
  const positions = new AsyncValue(notices, () => panes.graphRef, reader.sampledPositions);
  const under = (heading: string, rows: readonly Row[]): Row[] => (rows.length > 0 ? [{ heading }, ...rows] : []);
  const items = $derived.by(() => {
    const { methods = [], unplaced = [] } = profile.overview.value ?? {};
    return [
      ...under(
        'Positions in this compilation',
        (positions.value ?? []).map((position) => ({ position, samples: position.samples })),
      ),
      ...under(
        'In none of the compilations',
        unplaced.map(({ where, samples }) => ({ text: where, samples })),
      ),
      ...under(
        'Methods',
        methods.map((method) => ({ text: method.method, samples: method.samples, method })),
      ),
    ];
  });
  const selected = $derived(profile.node.value?.positions.at(0)?.frames.join());

  function pick({ position, method }: Row): void {
    if (position && position.nodes.length > 0) goToNodes(app, { place: position.nodes[0], nodes: position.nodes });
    if (method && dumps.listing.compilations.length > 0)
      void perform(app, { run: () => goToFrame(app, { method: method.method }) });
  }
</script>

<List
  label="Hot positions and methods"
  {items}
  current={items.findIndex(({ position }) => position && position.frames.join() === selected)}
  skips={({ heading }) => heading !== undefined}
  onpick={pick}
>
  {#snippet row({ heading, text, samples, method, position })}
    {#if heading}
      <span class="heading">{heading}</span>
    {:else}
      <SampleShare {samples} />
      {#if position}<PositionText {position} />{:else}<span class={['clip grow', { mono: method }]} title={text}>
          {text}
        </span>{/if}
      {#if method}<span class="number" title="With its callees">
          {percent(method.total, profile.recording?.samples)}
        </span>{/if}
    {/if}
  {/snippet}
</List>
{#if items.length === 0 && profile.overview.value}<p class="note">This recording has no samples with a stack.</p>{/if}
