import { IdealscopeError } from '../../src/model/errors.ts';
import { count } from '../../src/model/text.ts';
import type { PictureFormat } from '../../src/render/formats/encode.ts';
import { recoverShell } from '../../src/write/page.ts';
import type { DumpFormat } from '../../src/write/write-dump.ts';
import { fontBytes } from '../state/assets.ts';
import { shortTitle } from '../state/names.ts';
import { notices } from '../state/notices.svelte.ts';
import type { Pane } from '../state/pane.svelte.ts';
import { reader } from '../state/reader.ts';
import { settings } from '../state/settings.svelte.ts';
import { sources } from '../state/sources.svelte.ts';
import { ui } from '../state/ui.svelte.ts';
import { workspace } from '../state/workspace.svelte.ts';
import type { SaveRequest } from '../../src/analysis/save-workspace.ts';
import { hasSelection, onPane, type Action } from './action.ts';

export function pickFiles(): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's name from the method on view, such as `Demo.saxpy`. */
export function baseName(): string {
  const compilation = workspace.view && sources.compilation(workspace.view.compilation);
  return (compilation && shortTitle(compilation).replace(/[^\p{L}\p{N}.$_-]+/gu, '')) || 'graph';
}

async function pictureOf({ tab, moves }: Pane, format: PictureFormat): Promise<Blob> {
  const request = { tab, format, theme: settings.theme, moves, font: await fontBytes };
  const { file, warnings } = await reader.exportPicture(request);
  for (const warning of warnings) notices.show('warning', warning);
  return file;
}

function exportAs(format: PictureFormat): Action {
  return onPane(`Export as ${format.toUpperCase()}`, [], async (pane) =>
    download(await pictureOf(pane, format), `${baseName()}-${pane.drawn?.graphRef.phase}.${format}`),
  );
}

/** The content is a promise, since a browser allows copying only right after the user's gesture. */
async function copy(type: string, content: Promise<Blob>, what: string): Promise<void> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  } catch {
    await content;
    throw new IdealscopeError(`The browser did not allow copying ${what}.`);
  }
  notices.show('done', `Copied ${what}.`);
}

const asText = (text: string): Blob => new Blob([text], { type: 'text/plain' });

function copyNodes({ drawn, view, selected }: Pane): Promise<void> | undefined {
  const text = drawn && view && reader.nodesAsText(drawn.graphRef, selected, view.template);
  return text && copy('text/plain', text.then(asText), count(selected.length, 'node'));
}

async function shell(): Promise<string> {
  const page = recoverShell(document) ?? (await fetch('standalone.html').catch(() => undefined));
  if (typeof page === 'string') return page;
  if (!page?.ok) throw new IdealscopeError('A page can only be saved while the idealscope command is running.');
  return page.text();
}

export async function saveGraphs(
  chosen: SaveRequest['chosen'],
  name: string,
  format: DumpFormat | 'html',
): Promise<void> {
  const request = { chosen, name, desk: workspace.desk, format: format === 'html' ? { shell: await shell() } : format };
  download(await reader.save(request), `${name}.${format}`);
}

export const FILES = {
  open: {
    title: 'Open dumps or Java sources…',
    keys: ['Ctrl+O'],
    anywhere: true,
    run: async () => sources.open(await pickFiles()),
  },
  save: { ...onPane('Save graphs with their tabs and notes…', ['Ctrl+S'], () => (ui.dialog = 'save')), anywhere: true },
  svg: exportAs('svg'),
  png: exportAs('png'),
  pdf: exportAs('pdf'),
  dot: exportAs('dot'),
  copyPicture: onPane('Copy the picture', [], (pane) => copy('image/png', pictureOf(pane, 'png'), 'the picture')),
  copyNodes: onPane('Copy the selected nodes as text', ['Ctrl+C'], copyNodes, hasSelection),
  copyLink: onPane('Copy the link to this view', [], () =>
    copy('text/plain', Promise.resolve(asText(location.href)), 'the link'),
  ),
} satisfies Record<string, Action>;
