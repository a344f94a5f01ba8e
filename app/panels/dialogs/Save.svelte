<script lang="ts">
  import { perform } from '../../actions/action.ts';
  import { baseName, saveGraphs } from '../../actions/files.ts';
  import { menuTitle } from '../../state/compilation-titles.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const app = getApp();
  const { dumps, workspace, phaseList } = app;
  const { onclose }: { onclose: () => void } = $props();

  const FORMATS = {
    'xml.gz': 'A compressed dump (.xml.gz)',
    xml: 'A dump that IGV opens too (.xml)',
    igv: "IGV's archive (.igv)",
    html: 'A page with the explorer in it (.html)',
  };
  const { compilations } = dumps.listing;
  const current = workspace.view?.compilation;
  const everyPhase = (phaseCount: number): number[] => Array.from({ length: phaseCount }, (_, i) => i + 1);
  const inTabs = workspace.current.tabs.flatMap(({ view }) => [view.compilation, view.comparison?.compilation]);

  let keys = $state.raw(compilations.map(({ key }) => key).filter((key) => inTabs.includes(key)));
  let phases = $state.raw(phaseList.items.map(({ position }) => position));
  let name = $state(baseName(app));
  let format = $state<keyof typeof FORMATS>('xml.gz');
  let saving = $state(false);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    saving = true;
    const chosen = compilations
      .filter(({ key }) => keys.includes(key))
      .map(({ key, phaseCount }) => [key, key === current ? phases : everyPhase(phaseCount)] as const);
    await perform(app, { run: () => saveGraphs(app, new Map(chosen), name, format) });
    onclose();
  }
</script>

<Modal title="Save graphs" width={680} {onclose}>
  <form {onsubmit}>
    <label>
      Compilations
      <select multiple required size="12" bind:value={keys}>
        {#each compilations as one (one.key)}<option value={one.key}>{menuTitle(one)}</option>{/each}
      </select>
    </label>
    <label>
      Phases of the one on view
      <select multiple required size="12" disabled={!keys.some((key) => key === current)} bind:value={phases}>
        {#each phaseList.items as one (one.position)}<option value={one.position}>
            {one.position}
            {one.name}
          </option>{/each}
      </select>
    </label>
    <label>Name <input required bind:value={name} /></label>
    <label>
      Format
      <select bind:value={format}>
        {#each Object.entries(FORMATS) as [value, title] (value)}<option {value}>{title}</option>{/each}
      </select>
    </label>
    <p class="quiet">Tabs, colours and notes are saved too. Ctrl+click and Shift+click choose several.</p>
    <button class="primary" disabled={saving}>{saving ? 'Saving…' : 'Save'}</button>
  </form>
</Modal>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 10px 12px;
  }

  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
  }

  button {
    place-self: end;
  }
</style>
