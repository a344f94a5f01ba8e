<script lang="ts">
  import { grouped } from '../../src/model/text.ts';
  import { goToPhase } from '../actions/navigation.ts';
  import type { PhaseItem } from '../state/phase-list.svelte.ts';
  import { getApp } from '../widgets/app-context.ts';

  const app = getApp();
  const { items, current }: { items: readonly PhaseItem[]; current: number } = $props();
  const most = $derived(items.reduce((largest, { nodes = 0 }) => Math.max(largest, nodes), 1));
  const outline = $derived(items.map(({ nodes = 0 }) => `V${(1 - nodes / most).toFixed(3)}h1`).join(''));

  function point({ currentTarget, clientX, buttons }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const item = items[Math.floor(((clientX - left) / width) * items.length)];
    if (buttons === 1 && item) goToPhase(app, item.position);
  }
</script>

<svg
  class="grow"
  role="img"
  viewBox="0 0 {Math.max(1, items.length)} 1"
  preserveAspectRatio="none"
  onpointerdown={point}
  onpointermove={point}
>
  <title>Nodes in each phase, up to {grouped(most)}</title>
  <path d="M0 1{outline}V1z" />
  {#if items.length > 0}<line x1={current - 0.5} x2={current - 0.5} y1="0" y2="1" />{/if}
</svg>

<style>
  svg {
    height: 24px;
    cursor: pointer;
  }

  path {
    fill: color-mix(in srgb, var(--accent) 28%, transparent);
  }

  line {
    stroke: var(--accent);
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }
</style>
