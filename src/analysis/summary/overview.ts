// The summary as the explorer asks for it.
import type { Compilation } from '../../model/dump.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../../workspace/tab-state.ts';
import { loadPhase, type PhaseSource } from '../loaded-phase.ts';
import type { PausableSource } from '../pausable-source.ts';
import { nodesBehind, withInheritedPositions, type CountChoice } from './figures.ts';
import { rowMakerOf, summarizeCompilation, type Summary, type SummaryRow } from './summarize.ts';

export interface OverviewRow extends SummaryRow {
  readonly key: CompilationKey;
}

/** A file that grows is asked about again and again, and only its last compilations have changed. */
const remembered = new WeakMap<Compilation, { readonly bytes: number; readonly summary: Summary }>();

/** A row for each compilation, of its last phase. */
export async function* overview(
  source: PausableSource,
  { keys }: { readonly keys: readonly CompilationKey[] },
): AsyncGenerator<OverviewRow> {
  const run = keys.map((key) => source.original(key));
  const rowOf = await rowMakerOf(run, source.profile);
  for (const [at, compilation] of run.entries()) {
    if (compilation.nested) continue;
    const { bytes, position } = compilation;
    let known = remembered.get(compilation);
    if (known?.bytes !== bytes) known = { bytes, summary: await summarizeCompilation(source.compilation(keys[at])) };
    remembered.set(compilation, known);
    yield { ...rowOf(compilation, known.summary), position, key: keys[at] };
  }
}

/** The nodes that a number of the overview counts. */
export async function countedNodes(source: PhaseSource, place: PhaseRef, choice: CountChoice): Promise<NodeRef[]> {
  const { compilation, dialect, phase, ref } = await loadPhase(source, place);
  const rules = choice.key === 'inlinedMethods' ? await withInheritedPositions(compilation, ref.phase) : dialect;
  return nodesBehind(rules, phase, choice).map((row) => ({ ...ref, id: phase.ids[row] }));
}
