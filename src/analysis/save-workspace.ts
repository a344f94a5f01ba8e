import { follow } from '../compare/follow.ts';
import { dialectOf } from '../dialect/registry.ts';
import { WORKSPACE_PROPERTY } from '../model/dump.ts';
import type { SavedTab } from '../model/phase.ts';
import { writePage } from '../write/page.ts';
import { writeDump, type DumpFormat, type Selection } from '../write/write-dump.ts';
import { nearestPhase, refsOf, remapWorkspace, savedPart, type Workspace } from '../workspace/workspace.ts';
import { toStored } from '../workspace/stored.ts';
import { refKey, type CompilationKey, type NodeRef } from '../workspace/tab-state.ts';
import { previousPosition } from './compare-with.ts';
import { loadPhase, type PhaseSource } from './loaded-phase.ts';

export interface SaveRequest {
  /** The positions of the phases to write, for each compilation. */
  readonly chosen: ReadonlyMap<CompilationKey, readonly number[]>;
  readonly desk: Workspace;
  readonly name: string;
  /** A page is written into this shell. */
  readonly format: DumpFormat | { readonly shell: string };
}

/** The same node in a phase that is written, if any has it. */
async function inWrittenPhase(
  source: PhaseSource,
  ref: NodeRef,
  phases: readonly number[],
): Promise<NodeRef | undefined> {
  const compilation = source.compilation(ref.compilation);
  if (ref.phase > compilation.phases.length) return undefined;
  for (const phase of [phases.findLast((one) => one < ref.phase), phases.find((one) => one > ref.phase)]) {
    const found =
      phase &&
      (await follow(dialectOf(compilation), compilation, ref.phase, phase, [ref.id], { replacements: false })).get(
        ref.id,
      );
    if (found) return { ...ref, phase, id: found.id };
  }
  return undefined;
}

/** The workspace as it is with only the chosen graphs. */
async function workspaceWithin(source: PhaseSource, { desk, chosen }: SaveRequest): Promise<Workspace> {
  const refs = new Map<string, NodeRef | undefined>();
  for (const ref of refsOf(desk)) {
    const phases = chosen.get(ref.compilation);
    refs.set(refKey(ref), phases && (phases.includes(ref.phase) ? ref : await inWrittenPhase(source, ref, phases)));
  }
  return remapWorkspace(
    desk,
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
export async function save(source: PhaseSource, request: SaveRequest): Promise<Blob> {
  const { format, name } = request;
  const desk = await workspaceWithin(source, request);
  // Saved files may be joined into one.
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const selections: Selection[] = [];
  for (const [key, phases] of request.chosen) {
    const properties = new Map([[WORKSPACE_PROPERTY, toStored(savedPart(desk, key, id))]]);
    selections.push({
      compilation: source.compilation(key),
      phases,
      properties,
      tabs: await tabsForIgv(source, desk, key),
    });
  }
  // Blobs leave the heap, which a whole dump could outgrow.
  const parts: Blob[] = [];
  for await (const bytes of writeDump(selections, typeof format === 'string' ? format : 'xml.gz')) {
    parts.push(new Blob([bytes as BlobPart]));
  }
  const dump = new Blob(parts);
  if (typeof format === 'string') return dump;
  const page = writePage(format.shell, new Uint8Array(await dump.arrayBuffer()), name, '');
  return new Blob([page], { type: 'text/html' });
}
