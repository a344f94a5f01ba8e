<script lang="ts">
  /** The values of some `jdk.Value` events, in their order. `current` is the index of the chosen one, or -1. */
  const { values, current }: { values: readonly number[]; current: number } = $props();
  const least = $derived(values.reduce((a, b) => Math.min(a, b), 0));
  const most = $derived(values.reduce((a, b) => Math.max(a, b)));
  const yOf = (value: number): string => (1 - (value - least) / (most - least || 1)).toFixed(3);
  const summary = $derived(`jdk.Value goes from ${values[0]} to ${values.at(-1)}, and is at most ${most}`);
</script>

<div class="strip">
  <span class="quiet">Value</span>
  <svg class="grow" role="img" aria-label={summary} viewBox="0 0 {values.length} 1" preserveAspectRatio="none">
    <title>{summary}</title>
    <path d="M0 1{values.map((value) => `V${yOf(value)}h1`).join('')}V1" />
    {#if current >= 0}<rect x={current} width="1" y={yOf(values[current])} height="1" />{/if}
  </svg>
  <span class="number">{most}<br />{least}</span>
</div>

<style>
  svg {
    height: 34px;
  }

  path {
    fill: color-mix(in srgb, var(--accent) 22%, transparent);
    stroke: var(--accent);
    vector-effect: non-scaling-stroke;
  }

  rect {
    fill: var(--accent);
  }
</style>
