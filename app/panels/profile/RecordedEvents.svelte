<script lang="ts">
  import type { RecordedEventRow } from '../../../src/analysis/profile/event-rows.ts';
  import { grouped, oneLine, timeSpan } from '../../../src/model/text.ts';
  import { goToNodes } from '../../actions/profile.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import List from '../../widgets/List.svelte';
  import ValueChart from './ValueChart.svelte';

  const app = getApp();
  const { notices, reader, workspace, phaseList, profile } = app;
  const key = $derived(workspace.view?.compilation ?? null);
  const events = new AsyncValue(
    notices,
    () => ({ type: profile.eventType, key: profile.eventType ? null : key, revision: profile.recording?.revision }),
    (question) => (question.type ? reader.eventsOfType(question.type) : reader.internalEvents(question.key)),
  );
  const items = $derived(events.value ?? []);
  const types = $derived(profile.overview.value?.eventTypes ?? []);
  const total = $derived(types.find(({ type }) => type === profile.eventType)?.count ?? 0);
  const values = $derived(items.filter(({ value }) => value !== null));
  let picked = $state.raw<RecordedEventRow>();

  function pick(event: RecordedEventRow): void {
    picked = event;
    if (event.place) goToNodes(app, { place: event.place, nodes: event.nodes });
  }

  function whereabouts({ place, step, thread }: RecordedEventRow): string {
    const phase = place?.compilation === key ? phaseList.items.at(place.phase - 1)?.name : undefined;
    const compileId = place && place.compilation !== key ? app.dumps.compilation(place.compilation)?.compileId : null;
    const parts = [compileId != null && `id:${compileId}`, phase && `phase ${place?.phase}, ${phase}`];
    return [...parts, step !== phase && step && `during ${step}`, !step && thread].filter(Boolean).join(' · ');
  }
</script>

<div class="strip">
  <select class="grow" aria-label="Type of events" bind:value={profile.eventType}>
    <option value={undefined}>Internal events{key === null ? '' : ' of this compilation'}</option>
    {#each types as { type, count } (type)}<option value={type}>{oneLine(type)} ({grouped(count)})</option>{/each}
  </select>
</div>
{#if values.length > 0}
  <ValueChart values={values.map(({ value }) => value ?? 0)} current={picked ? values.indexOf(picked) : -1} />
{/if}
<List label="Events" {items} current={picked ? items.indexOf(picked) : -1} onpick={pick}>
  {#snippet row(event)}
    <div class="grow event">
      <p>
        <b>{event.type.replace(/^jdk\./, '')}</b>
        {event.duration > 0 ? timeSpan(event.duration) : ''}
        <span class="number start">{(event.start / 1e9).toFixed(4)} s</span>
      </p>
      {#each event.details as detail, i (i)}<p class="mono">{detail}</p>{/each}
      <p class="quiet">{whereabouts(event)}</p>
    </div>
  {/snippet}
</List>
{#if events.value?.length === 0 && !events.pending}
  <p class="note">There is no jdk.Duration, jdk.Instant, jdk.Value or jdk.Text here. Choose another type above.</p>
{:else if items.length < total && !events.pending}
  <p class="note">These are the first {grouped(items.length)}. <code>idealscope events</code> prints all.</p>
{/if}

<style>
  .event {
    padding: 2px 0;
    overflow-wrap: anywhere;
  }

  .start {
    float: right;
  }
</style>
