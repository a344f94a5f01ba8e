import { IdealscopeError } from '../../src/model/errors.ts';
import { count } from '../../src/model/text.ts';
import type { PictureFormat } from '../../src/render/formats/encode.ts';
import type { CompilationKey } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import { until } from '../state/async.svelte.ts';
import { shortTitle } from '../state/compilation-titles.ts';
import { ACTION_TOPIC } from '../state/notices.svelte.ts';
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

/** A file's name from a compilation's method, such as `Demo.saxpy`. */
export function baseName({ dumps }: App, key: CompilationKey | undefined): string {
  const compilation = dumps.compilation(key ?? '');
  return (compilation && shortTitle(compilation).replace(/[^\p{L}\p{N}.$_-]+/gu, '')) || 'graph';
}

/** The picture of the pane's view, with a name for its file. It waits for a layout that is under way. */
async function pictureOf(pane: Pane, app: App, format: PictureFormat): Promise<File> {
  const { environment, settings, reader, notices, inspection } = app;
  const font = await environment.font;
  await until(() => !pane.drawing.busy);
  await until(() => !pane.drawing.busy && !inspection.details.pending);
  const { tab, moves, drawn } = pane;
  const name = `${baseName(app, drawn?.graphRef.compilation)}-${drawn?.graphRef.phase}.${format}`;
  const tags = app.panes.active === pane ? inspection.related : new Map<string, string>();
  const { file, warnings } = await reader.exportPicture({ tab, format, theme: settings.theme, moves, tags, font });
  for (const warning of warnings) notices.show('warning', warning, ACTION_TOPIC);
  return new File([file], name, { type: file.type });
}

function exportAs(format: PictureFormat): Action {
  return onPane(`Export as ${format.toUpperCase()}`, [], async (pane, app) => {
    const file = await pictureOf(pane, app, format);
    app.environment.download(file, file.name);
  });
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
