<script lang="ts">
  import { count, oneLine } from '../../src/model/text.ts';
  import { getApp } from '../widgets/app-context.ts';

  const { ui, reader, dumps, panes, live } = getApp();
  const pane = $derived(panes.active);
  const { progress, warnings, cutFiles } = $derived(dumps.listing);
  const connections = $derived(dumps.served?.files.filter(({ open }) => open).length ?? 0);
  const names = $derived(dumps.inputs.map(({ name }) => oneLine(name)));

  const cutText = $derived(
    cutFiles.length === 0
      ? ''
      : names.length === 1
        ? 'The file is cut short · '
        : cutFiles.length === 1
          ? `${oneLine(cutFiles[0])} is cut short · `
          : `${cutFiles.length} files are cut short · `,
  );

  const facts = $derived.by(() => {
    if (!pane?.drawn) return [];
    const { nodes, boxes, blocksEstimated, incomplete, engine } = pane.drawn;
    return [
      !incomplete && count(nodes, 'node'),
      (incomplete || boxes !== nodes) && count(boxes, 'box', 'boxes'),
      pane.drawn.folds.length > 0 && 'click a group to open it, or its title to close it',
      pane.selected.length > 0 && `${pane.selected.length} selected`,
      blocksEstimated && 'blocks are estimated',
      pane.view?.engine === 'elk' && (engine === 'elk' ? 'laid out by elkjs' : 'elkjs could not lay this out'),
      incomplete && 'this phase is incomplete',
    ].filter(Boolean);
  });
</script>

<footer class="strip">
  <span class="clip" title={names.join('\n')}>{names[0]}{names.length > 1 ? ` and ${names.length - 1} more` : ''}</span>
  {#if progress !== null && names.length > 0}
    <progress aria-label="Indexing" value={progress}></progress>
    <button class="link" onclick={() => reader.cancel()}>Cancel indexing</button>
  {/if}
  <span class="clip quiet" role="status">{facts.join(' · ')}</span>
  {#if warnings.length > 0}
    <button class="changed" onclick={() => (ui.dialog = 'warnings')}>
      ⚠ {cutText}{count(warnings.length, 'warning')}
    </button>
  {/if}
  <span class="grow"></span>
  {#if dumps.isLive}
    <label><input type="checkbox" bind:checked={live.isFollowing} />Follow the newest</label>
  {/if}
  {#if dumps.disconnected}
    <span class="removed">The idealscope command has stopped</span>
  {:else if dumps.served?.listening}
    {const { host, port, otherPorts = [], folder } = $derived(dumps.served.listening)}
    <span class="quiet" title="What JVMs send is saved in {folder}">
      Listening on {host}:{port}{otherPorts
        .map((other) => `, for ${other.senders} on ${other.port}`)
        .join('')}{connections > 0 ? ` · ${connections} connected` : ''}
    </span>
  {/if}
  <button class="quiet" onclick={() => (ui.dialog = 'shortcuts')}><kbd>?</kbd> Keys</button>
</footer>

<style>
  footer {
    gap: 14px;
    min-height: 26px;
    padding-block: 0;
    border-top: 1px solid var(--border);
    background: var(--bar);
    font-size: 11.5px;
    white-space: nowrap;
  }

  progress {
    flex: none;
    width: 140px;
    accent-color: var(--accent);
  }
</style>
