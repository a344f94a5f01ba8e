import type { SaveRequest } from '../../src/analysis/save-workspace.ts';
import { IdealscopeError } from '../../src/model/errors.ts';
import { count } from '../../src/model/text.ts';
import type { PictureFormat } from '../../src/render/formats/encode.ts';
import type { DumpFormat } from '../../src/write/write-dump.ts';
import type { App } from '../state/app.svelte.ts';
import { shortTitle } from '../state/compilation-titles.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { hasSelection, onPane, type Action } from './action.ts';

/** Opens dumps in place of the open ones, lays a recording alone over them, and gives Java files to the Code panel. */
export async function openFiles({ dumps, javaSources, notices, reader }: App, files: readonly File[]): Promise<void> {
  const java = files.filter(({ name }) => name.endsWith('.java'));
  for (const file of java) javaSources.opened.set(file.name, file);
  if (java.length > 0) notices.show('done', `The Code panel now has ${java.map(({ name }) => name).join(', ')}.`);
  const others = files.filter((file) => !java.includes(file));
  let staysOpen = others.length > 0 && !dumps.isSample && dumps.listing.compilations.length > 0;
  for (const file of others) staysOpen &&= (await reader.kindOf(file.name, file)) === 'recording';
  await (staysOpen ? dumps.add(others) : dumps.open(others));
}

/** A file's name from the method on view, such as `Demo.saxpy`. */
export function baseName({ workspace, dumps }: App): string {
  const compilation = workspace.view && dumps.compilation(workspace.view.compilation);
  return (compilation && shortTitle(compilation).replace(/[^\p{L}\p{N}.$_-]+/gu, '')) || 'graph';
}

async function pictureOf(
  { tab, moves }: Pane,
  { environment, settings, reader, notices }: App,
  format: PictureFormat,
): Promise<Blob> {
  const request = { tab, format, theme: settings.theme, moves, font: await environment.font };
  const { file, warnings } = await reader.exportPicture(request);
  for (const warning of warnings) notices.show('warning', warning);
  return file;
}

function exportAs(format: PictureFormat): Action {
  return onPane(`Export as ${format.toUpperCase()}`, [], async (pane, app) =>
    app.environment.download(
      await pictureOf(pane, app, format),
      `${baseName(app)}-${pane.drawn?.graphRef.phase}.${format}`,
    ),
  );
}

async function copy({ environment, notices }: App, type: string, content: Promise<Blob>, what: string): Promise<void> {
  try {
    await environment.copy(type, content);
  } catch {
    await content;
    throw new IdealscopeError(`The browser did not allow copying ${what}.`);
  }
  notices.show('done', `Copied ${what}.`);
}

const asText = (text: string): Blob => new Blob([text], { type: 'text/plain' });

function copyNodes({ drawn, view, selected }: Pane, app: App): Promise<void> | undefined {
  const text = drawn && view && app.reader.nodesAsText(drawn.graphRef, selected, view.template);
  return text && copy(app, 'text/plain', text.then(asText), count(selected.length, 'node'));
}

async function pageShell({ environment }: App): Promise<string> {
  const shell = await environment.readPageShell();
  if (shell === undefined)
    throw new IdealscopeError('A page can only be saved while the idealscope command is running.');
  return shell;
}

export async function saveGraphs(
  app: App,
  chosen: SaveRequest['chosen'],
  name: string,
  format: DumpFormat | 'html',
): Promise<void> {
  const request = {
    chosen,
    name,
    desk: app.workspace.current,
    format: format === 'html' ? { shell: await pageShell(app) } : format,
  };
  app.environment.download(await app.reader.save(request), `${name}.${format}`);
}

export const FILE_ACTIONS = {
  open: {
    title: 'Open dumps, a recording or Java sources…',
    keys: ['Ctrl+O'],
    anywhere: true,
    run: async (app) => openFiles(app, await app.environment.pickFiles()),
  },
  save: {
    ...onPane('Save graphs with their tabs and notes…', ['Ctrl+S'], (_, { ui }) => (ui.dialog = 'save')),
    anywhere: true,
  },
  svg: exportAs('svg'),
  png: exportAs('png'),
  pdf: exportAs('pdf'),
  dot: exportAs('dot'),
  copyPicture: onPane('Copy the picture', [], (pane, app) =>
    copy(app, 'image/png', pictureOf(pane, app, 'png'), 'the picture'),
  ),
  copyNodes: onPane('Copy the selected nodes as text', ['Ctrl+C'], copyNodes, hasSelection),
  copyLink: onPane('Copy the link to this view', [], (_, app) =>
    copy(app, 'text/plain', Promise.resolve(asText(app.url.href())), 'the link'),
  ),
} satisfies Record<string, Action>;
