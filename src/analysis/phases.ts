import { compareRuns, diverges, firstDivergence } from '../compare/runs.ts';
import type { AlignedPhase, Positions } from '../compare/runs.ts';
import { compareSettings, type SettingChange } from '../compare/settings.ts';
import { summarize, type PhaseSummary } from '../compare/summary.ts';
import type { TitleNode } from '../dialect/dialect.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { oneLine } from '../model/text.ts';
import type { CompilationKey } from '../workspace/tab-state.ts';
import type { PhaseSource } from './loaded-phase.ts';
import type { OpenFiles } from './open-files.ts';
import type { PausableSource } from './pausable-source.ts';
import { propertyRows, type PropertyRow } from './property-rows.ts';
import { counterpartsOf } from './same-method.ts';
import type { ShownGraph } from './shown-graph.ts';

/** What a compilation's phases are, and what they did. */

export interface PhaseRow {
  readonly position: number;
  readonly name: string;
  readonly incomplete: boolean;
  /** Where the title names a node. */
  readonly titleNode?: TitleNode;
}

export function phases(source: PhaseSource, key: CompilationKey): PhaseRow[] {
  const compilation = source.compilation(key);
  return compilation.phases.map(({ position, name: title, incomplete }) => {
    const name = oneLine(title);
    return { position, name, incomplete, titleNode: dialectOf(compilation).nodeInTitle(name) };
  });
}

/** A compilation that grows is summarized only from where it had got to. */
const summarized = new WeakMap<Compilation, PhaseSummary[]>();

export async function* summaries(
  source: PausableSource,
  { key, bookkeeping }: { key: CompilationKey; bookkeeping: boolean },
): AsyncGenerator<PhaseSummary> {
  const compilation = source.compilation(key);
  if (bookkeeping) return yield* summarize(dialectOf(compilation), compilation, { bookkeeping });
  const known = summarized.get(source.original(key)) ?? [];
  summarized.set(source.original(key), known);
  const after = known.length;
  yield* known.slice();
  for await (const summary of summarize(dialectOf(compilation), compilation, { after })) {
    if (!compilation.phases[summary.position - 1].incomplete) known[summary.position - 1] = summary;
    yield summary;
  }
}

export type RunFact =
  { readonly aligned: AlignedPhase } | { readonly divergence: Positions | null; readonly isCut?: true };

/** Each phase against its counterpart in another run, and the first divergence as soon as it is known. */
export async function* runs(
  source: PausableSource,
  { key, other, bookkeeping }: { key: CompilationKey; other: CompilationKey; bookkeeping: boolean },
): AsyncGenerator<RunFact> {
  const run = source.compilation(other);
  const thisRun = source.compilation(key);
  const seen: AlignedPhase[] = [];
  let told = false;
  for await (const aligned of compareRuns(dialectOf(run), run, thisRun, { bookkeeping })) {
    // What a cut phase lacks is no difference between the runs.
    if (run.phases[(aligned.from ?? 0) - 1]?.incomplete || thisRun.phases[(aligned.to ?? 0) - 1]?.incomplete) {
      if (!told) yield { divergence: null, isCut: true };
      return;
    }
    yield { aligned };
    seen.push(aligned);
    if (told || !diverges(aligned)) continue;
    yield { divergence: await firstDivergence(run, thisRun, seen) };
    told = true;
  }
  if (!told) yield { divergence: null };
}

/** The compilation of the same method in one of some files, or their first. */
export async function counterpart(
  files: OpenFiles,
  key: CompilationKey,
  identities: readonly string[],
): Promise<CompilationKey | null> {
  const own = files.compilation(key);
  const keyed = files.keyed();
  const isOther = (one: typeof own): boolean => identities.includes(keyed.get(one)?.entry.input.identity ?? '');
  const [run, otherRun] = [false, true].map((other) => [...keyed.keys()].filter((one) => isOther(one) === other));
  const [best] = await counterpartsOf(own, run, otherRun);
  return keyed.get(best as typeof own)?.key ?? null;
}

export function settings(source: PhaseSource, from: CompilationKey, to: CompilationKey): Promise<SettingChange[]> {
  return compareSettings(source.compilation(from), source.compilation(to));
}

export interface PhaseFacts {
  /** The options that name this phase on the command line. */
  readonly options: string;
  readonly counts: Readonly<Record<'node' | 'edge' | 'block' | 'live range', number>>;
  /** The C++ frames that printed it, innermost first. */
  readonly stack: readonly string[];
  readonly properties: readonly PropertyRow[];
  readonly ofCompilation: readonly PropertyRow[];
}

export async function phaseFacts(shown: ShownGraph): Promise<PhaseFacts> {
  const { phase, compilation } = shown.now;
  const isFrame = ([name]: readonly [string, string]): boolean => /^frame\s*\d+/.test(name);
  const ofCompilation = [...(await compilation.readProperties())].filter(([name]) => !name.startsWith('idealscope.'));
  const { size: nodes, edges, blocks, liveRanges, ownProperties } = phase;
  return {
    options: `-c ${compilation.position} -p ${shown.now.ref.phase}`,
    counts: { node: nodes, edge: edges.length, block: blocks.length, 'live range': liveRanges.length },
    stack: [...ownProperties].filter(isFrame).map(([, frame]) => oneLine(frame)),
    properties: propertyRows([...ownProperties].filter((property) => !isFrame(property))),
    ofCompilation: propertyRows(ofCompilation),
  };
}
