<script lang="ts">
  import { javascript } from '@codemirror/lang-javascript';
  import { syntaxHighlighting } from '@codemirror/language';
  import { Prec } from '@codemirror/state';
  import { keymap } from '@codemirror/view';
  import { classHighlighter } from '@lezer/highlight';
  import { basicSetup, EditorView } from 'codemirror';
  import { untrack } from 'svelte';
  import { EXAMPLE_SCRIPT } from '../../../src/diagram/scripts/example.ts';
  import { deleteScript, saveAndRunScript, setDraft } from '../../actions/filters.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const app = getApp();
  const { environment, notices, settings, panes } = app;
  /** `opened` is the id of the script to edit, and is empty for a new one. */
  const { opened, onclose }: { opened: string; onclose: () => void } = $props();
  const { scripts } = $derived(settings.values);
  const isTaken = (wanted: string): boolean => scripts.some((script) => script.name === wanted);

  function freeName(): string {
    let number = 1;
    while (isTaken(`My filter ${number}`)) number++;
    return `My filter ${number}`;
  }

  let id = $state(untrack(() => opened));
  const stored = $derived(scripts.find((script) => script.id === id));
  const initial = untrack(() => stored ?? { name: freeName(), source: EXAMPLE_SCRIPT });
  let draft = $state.raw(untrack(() => settings.values.drafts.find((one) => one.id === id)));
  let name = $state(untrack(() => (draft ?? initial).name));
  let isSure = $state(false);
  let editor: EditorView;
  const isFree = $derived(name.trim() !== '' && (name === stored?.name || !isTaken(name)));
  const failure = $derived(panes.active?.drawn?.errors.find(({ filter }) => filter === stored?.name));

  function run(): boolean {
    if (!isFree) return true;
    id = saveAndRunScript(app, { id, name, source: editor.state.doc.toString() });
    draft = undefined;
    return true;
  }

  /** Esc and the close button neither save nor lose what was typed. It is there when the editor is opened again. */
  function close(): void {
    const source = editor.state.doc.toString();
    const saved = stored ?? initial;
    const isChanged = source !== saved.source || name !== saved.name;
    setDraft(app, id, isChanged ? { name, source } : undefined);
    if (isChanged) notices.show('done', 'The script was not saved. Your text is kept in the editor.');
    onclose();
  }

  function cancel(): void {
    setDraft(app, id);
    onclose();
  }

  /** The second click of a double click does not confirm. */
  function remove({ detail }: MouseEvent): void {
    if (!isSure || detail > 1) return void (isSure = true);
    deleteScript(app, id);
    onclose();
  }

  async function load(): Promise<void> {
    const file = (await environment.pickFiles()).at(0);
    if (!file) return;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: await file.text() } });
    if (!stored) name = file.name.replace(/\.\w+$/, '');
  }

  function attach(parent: HTMLElement): () => void {
    const extensions = [
      basicSetup,
      javascript(),
      syntaxHighlighting(classHighlighter),
      EditorView.darkTheme.of(untrack(() => settings.theme === 'dark')),
      Prec.highest(keymap.of([{ key: 'Mod-Enter', run }])),
      EditorView.contentAttributes.of({ 'aria-label': 'Script', tabindex: '0' }),
    ];
    editor = new EditorView({ parent, extensions, doc: untrack(() => (draft ?? initial).source) });
    // An Esc that closed the editor's list of completions or its search box must not close the dialog too.
    parent.addEventListener(
      'keydown',
      (event) => event.key === 'Escape' && event.defaultPrevented && event.stopPropagation(),
    );
    requestAnimationFrame(() => editor.focus());
    return () => editor.destroy();
  }
</script>

<Modal title="Filter script" width={760} onclose={close}>
  <div class="row">
    <label class="grow">Name <input class="grow" aria-invalid={!isFree} bind:value={name} /></label>
    <button class="outlined" onclick={load}>Load a file…</button>
  </div>
  <div class="editor mono" {@attach attach}></div>
  <div class="row">
    <p class="grow" role="status">
      {#if !isFree}
        <span class="fault">Choose a name that no other script has.</span>
      {:else if failure}
        <span class="fault">{failure.line ? `Line ${failure.line}: ` : ''}{failure.message}</span>
      {:else if draft}
        <span class="changed">This is your unsaved text. Cancel discards it.</span>
      {:else}
        <span class="quiet">Ctrl+Enter saves the script and runs it.</span>
      {/if}
    </p>
    {#if stored}<button class="outlined" onclick={remove} onblur={() => (isSure = false)}>
        {isSure ? 'Yes, delete it' : 'Delete'}
      </button>{/if}
    <button class="outlined" onclick={cancel}>Cancel</button>
    <button class="primary" disabled={!isFree} onclick={run}>Save and run</button>
  </div>
</Modal>

<style>
  .row {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }

  .editor {
    height: 50vh;
    border: 1px solid var(--border);
  }

  .editor :global {
    .cm-editor {
      height: 100%;
    }

    .cm-activeLine {
      background: color-mix(in srgb, var(--accent) 6%, transparent);
    }

    .cm-scroller {
      font-family: inherit;
    }

    .cm-gutters,
    .tok-comment {
      color: var(--quiet);
    }

    .tok-keyword,
    .tok-bool {
      color: var(--rewired);
    }

    .tok-string,
    .tok-string2 {
      color: var(--added);
    }

    .tok-number {
      color: var(--changed);
    }
  }
</style>
