import type { SaveRequest } from '../../src/analysis/save-workspace.ts';
import { IdealscopeError } from '../../src/model/errors.ts';
import type { App } from '../state/app.svelte.ts';
import { ACTION_TOPIC } from '../state/notices.svelte.ts';

/** The formats that Save writes, by the endings of their files. */
export const SAVE_FORMATS = {
  'xml.gz': 'A compressed dump (.xml.gz)',
  xml: 'A dump that IGV opens too (.xml)',
  igv: "IGV's archive (.igv)",
  html: 'A page with the explorer in it (.html)',
};
export type SaveFormat = keyof typeof SAVE_FORMATS;

/** A name without its ending, and the format that the ending stands for. */
export function splitFileName(name: string): { stem: string; format?: SaveFormat } {
  const format = (Object.keys(SAVE_FORMATS) as SaveFormat[]).find((one) => name.toLowerCase().endsWith(`.${one}`));
  return format ? { stem: name.slice(0, -format.length - 1), format } : { stem: name };
}

async function pageShell({ environment }: App): Promise<string> {
  const shell = await environment.readPageShell();
  if (shell === undefined)
    throw new IdealscopeError('A page can only be saved while the idealscope command is running.');
  return shell;
}

/** Downloads the chosen graphs with the tabs and notes, and warns of anything that the file could not keep. */
export async function saveGraphs(
  app: App,
  chosen: SaveRequest['chosen'],
  name: string,
  format: SaveFormat,
): Promise<void> {
  const { stem } = splitFileName(name);
  const { file, warnings } = await app.reader.save({
    chosen,
    name: stem,
    workspace: app.workspace.current,
    format: format === 'html' ? { shell: await pageShell(app) } : format,
  });
  app.environment.download(file, `${stem}.${format}`);
  if (warnings.length > 0) app.notices.show('warning', warnings.join('\n'), ACTION_TOPIC);
}
