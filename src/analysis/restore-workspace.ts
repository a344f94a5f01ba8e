import { dialectOf } from '../dialect/registry.ts';
import { PHASES_PROPERTY, titleOf, WORKSPACE_PROPERTY } from '../model/dump.ts';
import { oneLine } from '../model/text.ts';
import type { FileCompilation } from '../read/file-compilation.ts';
import {
  EMPTY_WORKSPACE,
  joinParts,
  nearestPhase,
  openTab,
  refsOf,
  remapWorkspace,
  SavedPartSchema,
} from '../workspace/workspace.ts';
import type { Workspace, SavedPart } from '../workspace/workspace.ts';
import { fromStored } from '../workspace/stored.ts';
import {
  newTabState,
  refKey,
  WITH_PREVIOUS,
  type CompilationKey,
  type NodeRef,
  type PhaseRef,
  type TabState,
} from '../workspace/tab-state.ts';
import type { OpenFiles } from './open-files.ts';

/** Reads the tabs, colours and notes that the explorer or IGV saved in the open files. */

interface Saved {
  readonly compilation: FileCompilation;
  readonly key: CompilationKey;
  readonly part: SavedPart;
  /** The position that each phase had when the part was saved. */
  readonly positions: readonly number[];
}

async function igvViews(compilation: FileCompilation, key: CompilationKey, template: string): Promise<TabState[]> {
  const views: TabState[] = [];
  for (const { position } of compilation.phases.filter(({ hasTabs }) => hasTabs)) {
    for (const { difference, visibleNodes } of (await compilation.readPhase(position)).tabs) {
      const phase = Math.min(Math.max(1, position + difference), compilation.phases.length);
      const ends = [await compilation.readPhase(phase), await compilation.readPhase(position)];
      const refOf = (id: string): NodeRef => ({
        compilation: key,
        id,
        phase: ends[0].rowOf(id) === undefined ? position : phase,
      });
      views.push({
        ...newTabState({ compilation: key, phase }, template),
        comparison: phase === position ? null : { ...WITH_PREVIOUS, phase: position },
        only: visibleNodes && visibleNodes.map(refOf),
      });
    }
  }
  return views;
}

/** A node that was chosen in a phase which `extract` left out is found by its id, where ids are never reused. */
async function refNow({ compilation, key, positions }: Saved, ref: NodeRef): Promise<NodeRef | undefined> {
  if (positions.includes(ref.phase)) return { ...ref, compilation: key, phase: positions.indexOf(ref.phase) + 1 };
  const next = positions.findIndex((position) => position > ref.phase) + 1 || positions.length + 1;
  for (const phase of [next - 1, next].filter((one) => one >= 1 && one <= positions.length)) {
    const graph = await compilation.readPhase(phase);
    const isSure = !dialectOf(graph).comparison.reusesIds(graph);
    if (isSure && graph.rowOf(ref.id) !== undefined) return { ...ref, compilation: key, phase };
  }
  return undefined;
}

/** The parts of one save, as a workspace for the compilations as they are listed now. */
async function workspaceOf(parts: readonly Saved[]): Promise<Workspace> {
  const bySavedKey = new Map(parts.map((saved) => [saved.part.key, saved]));
  const workspace = joinParts(parts.map(({ part }) => part));
  const refs = new Map<string, NodeRef | undefined>();
  for (const ref of refsOf(workspace)) {
    const saved = bySavedKey.get(ref.compilation);
    refs.set(refKey(ref), saved && (await refNow(saved, ref)));
  }
  const placeNow = ({ compilation, phase }: PhaseRef): PhaseRef | undefined => {
    const { key, positions = [] } = bySavedKey.get(compilation) ?? {};
    if (key === undefined || positions.length === 0) return undefined;
    return { compilation: key, phase: positions.indexOf(nearestPhase(positions, phase)) + 1 };
  };
  return remapWorkspace(workspace, placeNow, (ref) => refs.get(refKey(ref)));
}

export async function savedWorkspace(
  files: OpenFiles,
  template: string,
): Promise<{ workspace: Workspace; warnings: string[] }> {
  const saves: Saved[][] = [];
  const views: TabState[] = [];
  const warnings: string[] = [];
  for (const [compilation, { key }] of files.keyed()) {
    const properties = compilation.hasWorkspace ? await compilation.readProperties() : undefined;
    const text = properties?.get(WORKSPACE_PROPERTY);
    const read = text === undefined ? undefined : fromStored(text, SavedPartSchema);
    if (read && 'value' in read) {
      const listed = properties?.get(PHASES_PROPERTY)?.split(',').map(Number);
      const positions = compilation.phases.map(({ position }) => listed?.[position - 1] || position);
      const { save, key: savedKey } = read.value;
      const isOwn = (parts: Saved[]): boolean => parts.every(({ part }) => part.save === save && part.key !== savedKey);
      const parts = saves.find(isOwn) ?? saves[saves.push([]) - 1];
      parts.push({ compilation, key, positions, part: read.value });
      continue;
    }
    if (read)
      warnings.push(
        oneLine(`The tabs and notes saved with ${titleOf(compilation)} ${read.fault}, so they are not used.`),
      );
    for (const view of await igvViews(compilation, key, template)) views.push(view);
  }
  const [first = EMPTY_WORKSPACE, ...others] = await Promise.all(saves.map(workspaceOf));
  const allViews = [...others.flatMap(({ tabs }) => tabs.map(({ view }) => view)), ...views];
  const workspace = allViews.reduce(openTab, { ...first, marks: [first, ...others].flatMap(({ marks }) => marks) });
  return {
    workspace: first.tabs.length > 0 ? { ...workspace, panes: first.panes, focus: first.focus } : workspace,
    warnings,
  };
}
