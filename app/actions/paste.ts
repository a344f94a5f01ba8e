import { fileIndexOf, newTabState } from '../../src/workspace/tab-state.ts';
import { openTab } from '../../src/workspace/workspace.ts';
import type { App } from '../state/app.svelte.ts';
import { until } from '../state/async.svelte.ts';
import { openFiles } from './files.ts';

/**
 * Opens pasted text, such as the node lines of a review. It replaces only the sample. Other files stay open, so that
 * no work is lost by a key, and so that the paste can be compared with them.
 */
export async function openPaste(app: App, text: string): Promise<void> {
  const { dumps, settings, workspace } = app;
  const earlier = dumps.inputs.filter(({ name }) => /^Paste \d+$/.test(name)).length;
  const file = new File([text], `Paste ${earlier + 1}`);
  if (dumps.isSample || dumps.inputs.length === 0) return openFiles(app, [file]);
  const [identity] = await dumps.add([file]);
  await until(() => dumps.listing.progress === null && dumps.listing.identities.includes(identity));
  const { identities, compilations } = dumps.listing;
  const first = compilations.find(({ key }) => identities[fileIndexOf(key)] === identity);
  if (!first) return;
  const tab = newTabState({ compilation: first.key, phase: 1 }, settings.values.template);
  workspace.commit(openTab(workspace.current, tab));
}
