<script lang="ts">
  import { IdealscopeError, messageOf } from '../../../src/model/errors.ts';
  import { baseName } from '../../actions/files.ts';
  import { SAVE_FORMATS, saveGraphs, splitFileName, type SaveFormat } from '../../actions/save.ts';
  import { AsyncValue } from '../../state/async.svelte.ts';
  import { menuTitle } from '../../state/compilation-titles.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const app = getApp();
  const { notices, reader, dumps, workspace } = app;
  const { onclose }: { onclose: () => void } = $props();

  // The choices are of the dump as it is now. What arrives while the dialog is open is neither listed nor saved.
  const { compilations } = dumps.listing;
  const current = workspace.view?.compilation;
  const phaseCount = dumps.compilation(current ?? '')?.phaseCount ?? 0;
  const everyPhase = (length: number): number[] => Array.from({ length }, (_, i) => i + 1);
  const inTabs = workspace.current.tabs.flatMap(({ view }) => [view.compilation, view.comparison?.compilation]);

  let keys = $state.raw(compilations.map(({ key }) => key).filter((key) => inTabs.includes(key)));
  let phases = $state.raw(everyPhase(phaseCount));
  let name = $state(baseName(app, current));
  let format = $state<SaveFormat>('xml.gz');
  let saving = $state(false);
  let failure = $state<string>();
  const rows = new AsyncValue(
    notices,
    () => current,
    (key) => reader.phases(key),
  );

  function rename(typed: string): void {
    name = typed;
    format = splitFileName(typed).format ?? format;
  }

  function chooseFormat(chosen: SaveFormat): void {
    format = chosen;
    if (splitFileName(name).format) name = `${splitFileName(name).stem}.${chosen}`;
  }

  /** After a failure the dialog stays open, with the choices as they were. */
  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    saving = true;
    try {
      const chosen = compilations.filter(({ key }) => keys.includes(key));
      if (chosen.some(({ key, revision }) => dumps.compilation(key)?.revision !== revision))
        throw new IdealscopeError('The dump was overwritten after this dialog was opened. Close it and choose again.');
      const positions = chosen.map(
        (one) => [one.key, one.key === current ? phases : everyPhase(one.phaseCount)] as const,
      );
      await saveGraphs(app, new Map(positions), name, format);
      onclose();
    } catch (error) {
      failure = messageOf(error);
    }
    saving = false;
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
        {#each everyPhase(phaseCount) as position (position)}<option value={position}>
            {position}
            {rows.value?.[position - 1]?.name}
          </option>{/each}
      </select>
    </label>
    <label>Name <input required bind:value={() => name, rename} /></label>
    <label>
      Format
      <select bind:value={() => format, chooseFormat}>
        {#each Object.entries(SAVE_FORMATS) as [value, title] (value)}<option {value}>{title}</option>{/each}
      </select>
    </label>
    {#if failure}<p class="fault" role="alert">{failure}</p>{:else}<p class="quiet">
        Tabs, colours and notes are saved too. Ctrl+click and Shift+click choose several.
      </p>{/if}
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
