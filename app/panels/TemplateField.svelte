<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { DropdownMenu } from 'bits-ui';
  import { tick } from 'svelte';
  import { TEMPLATE_PRESETS, templateFor } from '../../src/query/template.ts';
  import { setTemplate } from '../actions/view.ts';
  import { completionsAt, type Completion } from '../state/template-completion.ts';
  import { getApp } from '../widgets/app-context.ts';
  import MenuContent from '../widgets/MenuContent.svelte';

  const app = getApp();
  const { ui, workspace, panes } = app;
  let field: HTMLTextAreaElement;
  /** Undefined while no completions are wanted. */
  let caret = $state<number>();
  let visits = $state(0);
  let hasFocus = $state(false);

  const templates = $derived(panes.active?.drawn?.features.templates);
  const template = $derived(templateFor({ templates }, workspace.view?.template ?? ''));
  const lines = $derived(template.split('\n').length);
  const completions = $derived(
    caret === undefined ? [] : completionsAt(template, caret, panes.active?.drawn?.propertyNames ?? []),
  );
  let chosen = $derived(Math.min(0, completions.length));

  function type(text: string): void {
    setTemplate(app, text, `template ${visits}`);
  }

  async function complete(completion: Completion): Promise<void> {
    type(completion.template);
    caret = undefined;
    await tick();
    field.setSelectionRange(completion.caret, completion.caret);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key } = event;
    // The completions are for the place where the caret is now, which a key may have moved it from.
    if (caret !== undefined) caret = field.selectionStart;
    const { length } = completions;
    if (key === 'Escape' && length === 0) ui.focus('graph');
    else if (length === 0) return;
    else if (key === 'Escape') caret = undefined;
    else if (key === 'Enter' || key === 'Tab') void complete(completions[chosen]);
    else if (key === 'ArrowDown' || key === 'ArrowUp')
      chosen = (chosen + (key === 'ArrowUp' ? length - 1 : 1)) % length;
    else return;
    event.preventDefault();
  }
</script>

<label for="template" class="quiet">Text</label>
<div class="field">
  <div class="over">
    <textarea
      id="template"
      class="mono"
      aria-label="Node text"
      aria-autocomplete="list"
      aria-controls={completions.length > 0 ? 'completions' : undefined}
      aria-activedescendant={completions.length > 0 ? `completion-${chosen}` : undefined}
      title="[property] stands for a node's value. Enter starts another line."
      data-focus="template"
      spellcheck="false"
      disabled={!workspace.view}
      rows={hasFocus ? Math.min(lines, 8) : 1}
      value={template}
      bind:this={field}
      oninput={() => {
        type(field.value);
        caret = field.selectionStart;
      }}
      onfocus={() => {
        hasFocus = true;
        visits++;
      }}
      onblur={() => {
        hasFocus = false;
        caret = undefined;
        field.scrollTop = 0;
      }}
      onkeyup={() => caret !== undefined && (caret = field.selectionStart)}
      onclick={() => (caret = undefined)}
      {onkeydown}></textarea>
    {#if lines > 1 && !hasFocus}<span class="more number">+{lines - 1} ↵</span>{/if}
    {#if completions.length > 0}
      <div id="completions" class="floating mono" role="listbox" aria-label="Properties of this phase" tabindex="-1">
        {#each completions as completion, i (completion.title)}
          <div
            id="completion-{i}"
            class="option"
            role="option"
            tabindex="-1"
            aria-selected={i === chosen}
            {@attach (element) => void (i === chosen && element.scrollIntoView({ block: 'nearest' }))}
            onmousedown={(event) => (event.preventDefault(), complete(completion))}
          >
            {completion.title}
          </div>
        {/each}
      </div>
    {/if}
  </div>
  <DropdownMenu.Root>
    <DropdownMenu.Trigger class="presets" aria-label="Presets for the node text" disabled={!workspace.view}>
      <ChevronDown size={14} />
    </DropdownMenu.Trigger>
    <MenuContent align="end" sideOffset={4}>
      {#each templates ?? TEMPLATE_PRESETS as preset (preset.title)}
        <DropdownMenu.Item class="option" onSelect={() => setTemplate(app, preset.template)}>
          <span class="grow">{preset.title}</span>
          <code class="quiet">{preset.template.replaceAll('\n', ' ↵ ')}</code>
        </DropdownMenu.Item>
      {/each}
    </MenuContent>
  </DropdownMenu.Root>
</div>

<style>
  label {
    margin-left: 6px;
  }

  .field {
    position: relative;
    flex: 1 1 140px;
    max-width: 320px;
    height: 24px;
  }

  .over {
    position: absolute;
    width: 100%;
  }

  textarea {
    display: block;
    width: 100%;
    padding: 3px 26px 2px 6px;
    overflow: hidden;
    font: 11px/17px var(--mono);
    white-space: pre;
    resize: none;
  }

  .more {
    position: absolute;
    top: 4px;
    right: 26px;
    pointer-events: none;
  }

  .field :global(.presets) {
    position: absolute;
    right: 0;
    padding: 0 4px;
  }

  #completions {
    max-height: 280px;
    margin-top: 2px;
    padding: 4px 0;
    overflow: auto;
  }
</style>
