<script lang="ts">
  import Crosshair from '@lucide/svelte/icons/crosshair';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import { grouped } from '../../src/model/text.ts';
  import { perform } from '../actions/action.ts';
  import { compareWithPhase } from '../actions/compare.ts';
  import { goToPhase, goToTitleNode, NAVIGATION_ACTIONS } from '../actions/navigation.ts';
  import { type PhaseItem } from '../state/phase-list.svelte.ts';
  import ActionButton from '../widgets/ActionButton.svelte';
  import { getApp } from '../widgets/app-context.ts';
  import CountsText from '../widgets/CountsText.svelte';
  import List from '../widgets/List.svelte';
  import NodeChart from './NodeChart.svelte';
  import CompileTime from './profile/CompileTime.svelte';
  import PhaseTime from './profile/PhaseTime.svelte';

  const app = getApp();
  const { dumps, settings, workspace, panes, phaseList, profile } = app;
  const { view } = $derived(workspace);
  const shown = $derived(view ? dumps.shownPhase(view) : 0);
  const { hideUnchanged } = $derived(settings.values);
  const items = $derived(phaseList.items.filter((one) => !(hideUnchanged && one.unchanged) || one.position === shown));
  const from = $derived(
    view?.comparison?.compilation === null ? panes.active?.drawn?.compared?.place.phase : undefined,
  );

  function pick({ position }: PhaseItem, event: MouseEvent | KeyboardEvent): void {
    if (!view) return;
    if (event.target instanceof Element && event.target.closest('.go')) {
      void perform(app, { run: () => goToTitleNode(app, { compilation: view.compilation, phase: position }) });
    } else if (event.shiftKey) {
      compareWithPhase(app, position);
    } else {
      goToPhase(app, position);
    }
  }

  /** A long name such as DeadCodeEliminationPhase may be broken between its words. */
  const BETWEEN_WORDS = /(?<=[a-z]{2})(?=[A-Z][a-z]{2})/;
</script>

<section class="column" aria-label="Phases">
  <div class="strip">
    <h2 class="heading">Phases</h2>
    <NodeChart items={phaseList.items} current={shown} />
    <ActionButton action={NAVIGATION_ACTIONS.hideUnchanged} icon={EyeOff} pressed={hideUnchanged} />
  </div>
  <List
    label="Phases"
    focus="phases"
    {items}
    current={items.findIndex(({ position }) => position === shown)}
    details={profile.times}
    onpick={pick}
  >
    {#snippet row({ position, name, nodes, counts, unchanged, incomplete, titleNode })}
      <span class="number position">{position}</span>
      <div class="grow">
        <span class={['name', { unchanged }]} title="{name}&#10;Shift+click compares with this phase">
          {#each name.split(BETWEEN_WORDS) as part, at (at)}{part}<wbr />{/each}
        </span>
        <span class="facts">
          {#if position === from}<span class="tag">from</span>{/if}
          {#if incomplete}<span class="tag removed">incomplete</span>{/if}
          {#if counts === null}<span class="tag changed">only here</span>{:else if counts && !unchanged}<CountsText
              {counts}
            />{/if}
          <PhaseTime {position} />
        </span>
      </div>
      {#if titleNode}<span class="go" title="Go to {name.slice(titleNode.start, titleNode.end)}">
          <Crosshair size={13} />
        </span>{/if}
      <span class="number" title="Nodes">{nodes === undefined ? '' : grouped(nodes)}</span>
    {/snippet}
  </List>
  <CompileTime />
  {#if phaseList.error}<p class="note fault">{phaseList.error}</p>{/if}
</section>

<style>
  .position {
    min-width: 22px;
  }

  div.grow {
    padding: 3px 0;
    line-height: 16px;
  }

  .name {
    font-weight: 500;
    overflow-wrap: anywhere;
  }

  .facts {
    display: flex;
    float: right;
    gap: 5px;
    margin-left: 4px;
  }

  .unchanged {
    color: var(--faint);
    font-weight: 400;
  }

  .go {
    display: flex;
    padding: 3px;
    color: var(--accent);
    cursor: pointer;
  }
</style>
