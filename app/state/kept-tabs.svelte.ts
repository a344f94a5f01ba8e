import * as v from 'valibot';
import { messageOf } from '../../src/model/errors.ts';
import { takeLinkedView } from './address.svelte.ts';
import { until, whenChanged } from './answers.svelte.ts';
import {
  WorkspaceSchema,
  EMPTY_WORKSPACE,
  openTab,
  remapWorkspace,
  showTab,
  withView,
  type Workspace,
} from '../../src/workspace/workspace.ts';
import { offerMarks } from './kept-marks.svelte.ts';
import { toFragment } from './link.ts';
import { notices } from './notices.svelte.ts';
import { reader } from './reader.ts';
import { settings, store } from './settings.svelte.ts';
import { sources } from './sources.svelte.ts';
import { keyInFile, newTabState, fileIndexOf, type PhaseRef, type TabState } from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

/** Sets the tabs up when a dump is opened, and keeps them in the browser's storage under its first file. */

const PREFIX = 'idealscope.tabs.';
/** For so many dumps. Colours and notes are never dropped. */
const MOST_KEPT = 100;
const SETTLE_MS = 100;
/** After Parsing. The phase before it is full of the parser's dead nodes. */
const SAMPLE_PHASE = 2;

/** `files` has the fingerprint that each slot had. The desk has no marks: each file keeps its own. */
const KeptTabsSchema = v.object({ usedAt: v.number(), files: v.array(v.string()), desk: WorkspaceSchema });

/** The epoch whose tabs are on view. */
let restored: typeof sources.epoch | undefined;

function storedDesk(): Workspace | undefined {
  const { fingerprints } = sources.catalogue;
  const stored = store.read(PREFIX + fingerprints[0], KeptTabsSchema, 'tabs of this dump');
  const here = <Some extends PhaseRef>(place: Some): Some | undefined => {
    const [was, file] = [fileIndexOf(place.compilation), stored?.files[fileIndexOf(place.compilation)] ?? ''];
    const slot = fingerprints[was] === file ? was : fingerprints.indexOf(file);
    return slot < 0 ? undefined : { ...place, compilation: keyInFile(place.compilation, slot) };
  };
  if (!stored) return undefined;
  // A comparison with a run that is not open is kept, so that the tab can ask for it.
  return stored.desk.tabs.reduce(
    (desk, { id, view: { comparison } }) =>
      fileIndexOf(comparison?.compilation ?? '') >= fingerprints.length ? withView(desk, id, { comparison }) : desk,
    remapWorkspace(stored.desk, here, here),
  );
}

/** A link goes to the tab that shows it, and otherwise displaces nothing. */
function withLink(desk: Workspace, view: TabState | undefined): Workspace {
  if (!view) return desk;
  const showing = desk.tabs.filter((tab) => toFragment(tab) === toFragment({ view }));
  const tab = showing.find(({ id }) => id === desk.panes[desk.focus]) ?? showing.at(0);
  return tab ? showTab(desk, tab.id) : openTab(desk, view);
}

function firstView(): TabState | undefined {
  const first = sources.catalogue.compilations.find(({ phaseCount }) => phaseCount > 0);
  return (
    first &&
    newTabState({ compilation: first.key, phase: sources.isSample ? SAMPLE_PHASE : 1 }, settings.values.template)
  );
}

/** What was stored comes before what the files hold, which is known only once they are indexed. */
async function restore(): Promise<void> {
  const { epoch } = sources;
  const link = takeLinkedView();
  const load = (desk: Workspace): void => {
    const { marks } = workspace.desk;
    workspace.load(withLink({ ...desk, marks }, link ?? (desk.tabs.length === 0 ? firstView() : undefined)));
    restored = epoch;
  };
  const stored = storedDesk();
  if (stored || sources.catalogue.progress !== null) load(stored ?? EMPTY_WORKSPACE);
  await until(() => sources.catalogue.progress === null);
  const { desk, warnings } = await reader
    .savedWorkspace(settings.values.template)
    .catch((error: unknown) => ({ desk: EMPTY_WORKSPACE, warnings: [messageOf(error)] }));
  if (sources.epoch !== epoch) return;
  for (const warning of warnings) notices.show('warning', warning);
  offerMarks(desk.marks);
  if (stored || (restored === epoch && desk.tabs.length === 0)) return;
  if (!workspace.touched) return load(desk);
  // The user has begun meanwhile, so the saved tabs open behind theirs.
  const lastId = Math.max(0, ...workspace.desk.tabs.map(({ id }) => id));
  const behind = desk.tabs.map(({ view }, i) => ({ id: lastId + 1 + i, view }));
  workspace.amend((own) => ({
    ...own,
    tabs: [...own.tabs, ...behind],
    panes: own.panes.length > 0 ? own.panes : [behind[0].id],
  }));
}

function keep(): void {
  const files = sources.catalogue.fingerprints;
  if (restored !== sources.epoch || !workspace.touched || files.length === 0) return;
  store.write(PREFIX + files[0], { usedAt: Date.now(), files, desk: { ...workspace.desk, marks: [] } });
}

/** Call once, where effects can be made. */
export function keepTabs(): void {
  store.prune(PREFIX, MOST_KEPT);
  whenChanged(
    () => sources.epoch,
    async (epoch) => {
      restored = undefined;
      workspace.load(EMPTY_WORKSPACE);
      await until(() => firstView() !== undefined);
      if (sources.epoch === epoch) await restore();
    },
  );
  let isDue = false;
  const flush = (): void => {
    if (isDue) keep();
    isDue = false;
  };
  $effect(() => {
    void [workspace.desk, sources.catalogue.fingerprints.join()];
    if (!isDue) setTimeout(flush, SETTLE_MS);
    isDue = true;
  });
  addEventListener('pagehide', flush);
}
