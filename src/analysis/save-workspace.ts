import { follow } from '../compare/follow.ts';
import { dialectOf } from '../dialect/registry.ts';
import { WORKSPACE_PROPERTY } from '../model/dump.ts';
import type { SavedTab } from '../model/phase.ts';
import { count, oneLine } from '../model/text.ts';
import { writePage } from '../write/page.ts';
import { writeDump, type DumpFormat, type Selection } from '../write/write-dump.ts';
import { nearestPhase, refsOf, remapWorkspace, savedPart, type Workspace } from '../workspace/workspace.ts';
import { toStored } from '../workspace/stored.ts';
import { refKey, type CompilationKey, type NodeRef, type TabState } from '../workspace/tab-state.ts';
import { defaultEarlierPosition, previousPosition } from './compare-with.ts';
import { loadPhase, type PhaseSource } from './loaded-phase.ts';

export interface SaveRequest {
  /** The positions of the phases to write, for each compilation. */
  readonly chosen: ReadonlyMap<CompilationKey, readonly number[]>;
  readonly workspace: Workspace;
  readonly name: string;
  /** A page is written into this shell. */
  readonly format: DumpFormat | { readonly shell: string };
}

/** The same node in a phase that is written, or failing that the node that replaced it or that it replaced. */
async function inWrittenPhase(
  source: PhaseSource,
  ref: NodeRef,
  phases: readonly number[],
): Promise<NodeRef | undefined> {
  const compilation = source.compilation(ref.compilation);
  if (ref.phase > compilation.phases.length) return undefined;
  const nearest = [phases.findLast((one) => one < ref.phase), phases.find((one) => one > ref.phase)];
  for (const replacements of [false, true]) {
    for (const phase of nearest.filter((one) => one !== undefined)) {
      const found = await follow(dialectOf(compilation), compilation, ref.phase, phase, [ref.id], { replacements });
      const id = found.get(ref.id)?.id;
      if (id !== undefined) return { ...ref, phase, id };
    }
  }
  return undefined;
}

/** Whether both phases of a tab's comparison are written. With either left out, it would compare other phases. */
function keepsComparison(source: PhaseSource, { chosen }: SaveRequest, view: TabState): boolean {
  const { compilation, comparison } = view;
  const otherKey = comparison?.compilation ?? compilation;
  if (!comparison || !chosen.has(compilation)) return true;
  if (!chosen.has(otherKey)) return false;
  const own = source.compilation(compilation);
  const position = Math.min(view.phase, own.phases.length);
  const from = comparison.phase ?? defaultEarlierPosition({ compilation: own, position }, source.compilation(otherKey));
  return Boolean(chosen.get(compilation)?.includes(position) && chosen.get(otherKey)?.includes(from));
}

/** What the file does not keep as it is on screen. */
function warningsOf(source: PhaseSource, request: SaveRequest, saved: Workspace): string[] {
  const { marks, tabs } = request.workspace;
  const lostMarks = marks.filter(({ node }) => request.chosen.has(node.compilation)).length - saved.marks.length;
  const lostComparisons = tabs.filter(({ view }) => !keepsComparison(source, request, view)).length;
  const incomplete = [...request.chosen].flatMap(([key, positions]) =>
    source.compilation(key).phases.filter((one) => one.incomplete && positions.includes(one.position)),
  );
  return [
    lostMarks > 0 && `The file lacks the notes or colours of ${count(lostMarks, 'node')} that none of its phases has.`,
    lostComparisons > 0 &&
      `The file has ${count(lostComparisons, 'tab')} without its comparison, since one of the two phases was left out.`,
    ...incomplete.map(({ name }) => oneLine(`"${name}" is incomplete. The file has only that part of it.`)),
  ].filter((warning) => warning !== false);
}

/** The workspace as it is with only the chosen graphs. */
async function workspaceWithin(source: PhaseSource, request: SaveRequest): Promise<Workspace> {
  const { chosen } = request;
  const tabs = request.workspace.tabs.map(({ id, view }) => ({
    id,
    view: keepsComparison(source, request, view) ? view : { ...view, comparison: null },
  }));
  const workspace = { ...request.workspace, tabs };
  const refs = new Map<string, NodeRef | undefined>();
  for (const ref of refsOf(workspace)) {
    const phases = chosen.get(ref.compilation);
    refs.set(refKey(ref), phases && (phases.includes(ref.phase) ? ref : await inWrittenPhase(source, ref, phases)));
  }
  return remapWorkspace(
    workspace,
    ({ compilation, phase }) => {
      const phases = chosen.get(compilation);
      return phases && { compilation, phase: nearestPhase(phases, phase) };
    },
    (ref) => refs.get(refKey(ref)),
  );
}

/** What IGV can keep of the tabs on a compilation. It has a comparison on its earlier phase. */
async function tabsForIgv(
  source: PhaseSource,
  { tabs }: Workspace,
  key: CompilationKey,
): Promise<Map<number, SavedTab[]>> {
  const saved = new Map<number, SavedTab[]>();
  for (const { view } of tabs.filter((tab) => tab.view.compilation === key)) {
    const { comparison, phase, only } = view;
    const from = comparison && comparison.compilation === null ? (comparison.phase ?? previousPosition(phase)) : phase;
    const found = only && (await (await loadPhase(source, view)).find(only, true));
    const visibleNodes = found && [...new Set([...found.values()].map(({ id }) => id))];
    saved.set(from, [...(saved.get(from) ?? []), { difference: phase - from, visibleNodes }]);
  }
  return saved;
}

/** The chosen graphs as a file, with the tabs, colours and notes on them. */
export async function save(source: PhaseSource, request: SaveRequest): Promise<{ file: Blob; warnings: string[] }> {
  const { format, name } = request;
  const workspace = await workspaceWithin(source, request);
  // Saved files may be joined into one.
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const selections: Selection[] = [];
  for (const [key, phases] of request.chosen) {
    const properties = new Map([[WORKSPACE_PROPERTY, toStored(savedPart(workspace, key, id))]]);
    selections.push({
      compilation: source.compilation(key),
      phases,
      properties,
      tabs: await tabsForIgv(source, workspace, key),
    });
  }
  // Blobs leave the heap, which a whole dump could outgrow.
  const parts: Blob[] = [];
  for await (const bytes of writeDump(selections, typeof format === 'string' ? format : 'xml.gz')) {
    parts.push(new Blob([bytes as BlobPart]));
  }
  const dump = new Blob(parts);
  const warnings = warningsOf(source, request, workspace);
  if (typeof format === 'string') return { file: dump, warnings };
  const page = writePage(format.shell, new Uint8Array(await dump.arrayBuffer()), name, '');
  return { file: new Blob([page], { type: 'text/html' }), warnings };
}
