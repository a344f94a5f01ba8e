<script lang="ts">
  import { javascript } from '@codemirror/lang-javascript';
  import { syntaxHighlighting } from '@codemirror/language';
  import { Prec } from '@codemirror/state';
  import { keymap } from '@codemirror/view';
  import { classHighlighter } from '@lezer/highlight';
  import { basicSetup, EditorView } from 'codemirror';
  import { untrack } from 'svelte';
  import { EXAMPLE_SCRIPT } from '../../../src/diagram/scripts/example.ts';
  import { SCRIPT_PREFIX } from '../../../src/workspace/tab-state.ts';
  import { deleteScript, saveScript, switchFilter } from '../../actions/filters.ts';
  import { getApp } from '../../widgets/app-context.ts';
  import Modal from '../../widgets/Modal.svelte';

  const app = getApp();
  const { environment, settings, panes } = app;
  /** `opened` names the script to edit, and is empty for a new one. */
  const { opened, onclose }: { opened: string; onclose: () => void } = $props();
  const { scripts } = $derived(settings.values);
  const isTaken = (wanted: string): boolean => scripts.some((script) => script.name === wanted);

  function freeName(): string {
    let number = 1;
    while (isTaken(`My filter ${number}`)) number++;
    return `My filter ${number}`;
  }

  /** The name under which it is stored now. */
  let stored = $state(untrack(() => opened));
  let name = $state(untrack(() => opened || freeName()));
  let isSure = $state(false);
  let editor: EditorView;
  const storedSource = $derived(scripts.find((script) => script.name === stored)?.source ?? EXAMPLE_SCRIPT);
  const isFree = $derived(name.trim() !== '' && (name === stored || !isTaken(name)));
  const failure = $derived(panes.active?.drawn?.errors.find(({ filter }) => filter === stored));

  function run(): boolean {
    if (!isFree) return true;
    saveScript(app, { name, source: editor.state.doc.toString() }, stored);
    switchFilter(app, SCRIPT_PREFIX + name, true);
    stored = name;
    return true;
  }

  /** What was typed is kept, though a new script is not turned on. */
  function close(): void {
    const source = editor.state.doc.toString();
    const isRenamed = stored !== '' && name !== stored;
    if (source !== storedSource || isRenamed)
      saveScript(app, { name: isFree ? name : stored || freeName(), source }, stored);
    onclose();
  }

  function remove(): void {
    if (!isSure) return void (isSure = true);
    deleteScript(app, stored);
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
    editor = new EditorView({ parent, extensions, doc: untrack(() => storedSource) });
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
      {:else}
        <span class="quiet">Ctrl+Enter saves the script and runs it.</span>
      {/if}
    </p>
    {#if stored}<button class="outlined" onclick={remove} onblur={() => (isSure = false)}>
        {isSure ? 'Delete it for good' : 'Delete'}
      </button>{/if}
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
