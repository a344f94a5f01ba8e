<script lang="ts">
  import type { FlameFrame } from '../../../src/analysis/profile/flame-graph.ts';
  import { count, percent } from '../../../src/model/text.ts';
  import { perform } from '../../actions/action.ts';
  import { goToFrame } from '../../actions/profile.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import { frameLooks } from './frame-types.ts';

  /** In a dialog a click must leave time for a second, since going to the nodes closes the dialog. */
  const DOUBLE_CLICK_MS = 300;
  const ROW_HEIGHT = 19;

  const app = getApp();
  const { notices, reader, dumps, profile, ui } = app;
  const id = $props.id();
  const answer = new AsyncValue(
    notices,
    () => profile.recording && { zoomed: profile.zoomedFrame, revision: profile.recording.revision },
    async (question) => ({ zoomed: question?.zoomed, frames: await reader.flameGraph(question?.zoomed ?? 0) }),
  );
  const frames = $derived(answer.value?.frames ?? []);
  const zoomed = $derived(frames.find((frame) => frame.id === answer.value?.zoomed) ?? frames.at(0));
  const looks = $derived(frameLooks(profile.overview.value?.frameTypes ?? []));
  const marked = $derived(new Set(profile.node.value?.frames));
  const hasGraphs = $derived(dumps.listing.compilations.length > 0);
  let pointed = $state.raw<FlameFrame>();
  let cursorId = $state(0);
  const cursor = $derived(frames.find((frame) => frame.id === cursorId) ?? zoomed);
  let pendingClick: ReturnType<typeof setTimeout> | undefined;

  const widthOf = (samples: number): number => Math.min(100, (100 * samples) / (zoomed?.samples || 1));

  function describe({ method, type, samples, own }: FlameFrame): string {
    const share = `${count(samples, 'sample')}, ${percent(samples, profile.recording?.samples)}`;
    return `${method}${type ? ` (${type})` : ''}: ${share}${own > 0 && own < samples ? `; ${own} in itself` : ''}`;
  }

  function zoom(frame: FlameFrame): void {
    clearTimeout(pendingClick);
    profile.zoomedFrame = frame.id;
  }

  function open(frame: FlameFrame): void {
    cursorId = frame.id;
    if (!hasGraphs || frame.depth < (zoomed?.depth ?? 0)) return zoom(frame);
    const go = (): void => void perform(app, { run: () => goToFrame(app, { id: frame.id }) });
    clearTimeout(pendingClick);
    if (ui.dialog === 'profile') pendingClick = setTimeout(go, DOUBLE_CLICK_MS);
    else go();
  }

  function neighbour(from: FlameFrame, key: string): FlameFrame | undefined {
    const row = (depth: number): FlameFrame[] => frames.filter((frame) => frame.depth === depth);
    if (key === 'ArrowUp') return row(from.depth - 1).findLast(({ start }) => start <= from.start);
    if (key === 'ArrowDown') return row(from.depth + 1).find(({ start }) => start === from.start);
    if (key === 'ArrowLeft') return row(from.depth).findLast(({ start }) => start < from.start);
    return row(from.depth).find(({ start }) => start > from.start);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key } = event;
    if (!cursor || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Enter') open(cursor);
    else if (key === ' ') zoom(cursor);
    else if (key.startsWith('Arrow')) cursorId = neighbour(cursor, key)?.id ?? cursor.id;
    else return;
    event.preventDefault();
    pointed = undefined;
    document.getElementById(`${id}-${cursorId}`)?.scrollIntoView({ block: 'nearest' });
  }
</script>

{#if profile.recording?.samples === 0}
  <p class="note">This recording has no samples.</p>
{:else}
  <ul class="legend" aria-label="Types of frames">
    {#each looks as [type, { color, sign }] (type)}
      <li><span class="sign" style:background={color}>{sign}</span>{sign === type ? '' : type}</li>
    {/each}
  </ul>
  <div
    class="scroll"
    role="listbox"
    tabindex="0"
    aria-label="Flame graph"
    aria-activedescendant={cursor && `${id}-${cursor.id}`}
    {onkeydown}
    onpointerleave={() => (pointed = undefined)}
  >
    <div class="frames" style:height="{((frames.at(-1)?.depth ?? 0) + 1) * ROW_HEIGHT}px">
      {#each frames as frame (frame.id)}
        {const look = $derived(looks.get(frame.type ?? ''))}
        {const dot = $derived(frame.label.indexOf('.') + 1)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (The list takes the keys.) -->
        <div
          id="{id}-{frame.id}"
          class={['frame', { marked: marked.has(frame.id), cursor: frame === cursor }]}
          role="option"
          aria-selected={marked.has(frame.id)}
          style:left="{widthOf(frame.start)}%"
          style:width="{widthOf(frame.samples)}%"
          style:top="{frame.depth * ROW_HEIGHT}px"
          style:background={look?.color}
          onclick={() => open(frame)}
          ondblclick={() => zoom(frame)}
          onpointerenter={() => (pointed = frame)}
        >
          <span class="unseen">{describe(frame)}</span>
          <span class="label" aria-hidden="true">
            <span class="holder">{frame.label.slice(0, dot)}</span>{frame.label.slice(dot)}
          </span><span class="type" aria-hidden="true">{look?.sign}</span>
        </div>
      {/each}
    </div>
  </div>
  <p class="status quiet">
    {#if pointed ?? (cursorId !== 0 && cursor)}
      {describe((pointed ?? cursor) as FlameFrame)}
    {:else}
      {hasGraphs ? 'A click selects the nodes of a frame. A double click or Space zooms in.' : 'A click zooms in.'}
    {/if}
  </p>
{/if}

<style>
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 10px;
    padding: 0 var(--gap) 5px;
    font-size: 11px;
  }

  .sign {
    margin-right: 3px;
    padding: 0 4px;
    border-radius: 2px;
    color: #14171c;
  }

  .frames {
    position: relative;
    margin: 2px var(--gap);
  }

  .frame {
    position: absolute;
    display: flex;
    height: 18px;
    overflow: hidden;
    border-radius: 2px;
    background: #c5cbd4;
    box-shadow: inset -1px 0 var(--panel);
    color: #14171c;
    font-size: 11px;
    line-height: 18px;
    white-space: nowrap;
    cursor: pointer;
    user-select: none;
    container-type: inline-size;
  }

  .label {
    flex: 1;
    min-width: 0;
    padding-left: 3px;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .type {
    padding: 0 4px 0 2px;
    font-size: 9px;
  }

  @container (width < 90px) {
    .holder,
    .type {
      display: none;
    }
  }

  @container (width < 22px) {
    .label {
      display: none;
    }
  }

  .marked {
    z-index: 1;
    outline: 2px solid var(--text);
    outline-offset: -1px;
    font-weight: 700;
  }

  .scroll:focus-visible .cursor {
    z-index: 2;
    outline: 2px dashed var(--accent);
  }

  .status {
    flex: none;
    height: 38px;
    padding: 3px var(--gap);
    overflow: hidden;
    border-top: 1px solid var(--border);
    font-size: 11px;
    overflow-wrap: anywhere;
  }
</style>
