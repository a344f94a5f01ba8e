import { differs, type Counts } from '../../src/compare/difference.ts';
import type { PhaseSummary } from '../../src/compare/summary.ts';
import type { PhaseRow, RunFact } from '../../src/analysis/phases.ts';
import { Answer, lasting, Stream } from './answers.svelte.ts';
import { reader } from './reader.ts';
import { sources } from './sources.svelte.ts';
import type { CompilationKey } from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

export interface PhaseItem extends PhaseRow {
  readonly nodes?: number;
  /** Against the phase before, or against the other run; null where that has no such phase. */
  readonly counts?: Counts | null;
  readonly unchanged: boolean;
}

interface Subject {
  readonly key: CompilationKey;
  readonly revision: number;
  readonly stamp: string;
}

/** Names a compilation as it is now, for a question about all of it. */
export function subjectOf(key: CompilationKey | null | undefined): Subject | undefined {
  const summary = key ? sources.compilation(key) : undefined;
  return summary && { key: summary.key, revision: summary.revision, stamp: sources.stampOf(summary) };
}

/** The phases of the active tab's compilation, with what each did. */
class PhaseList {
  readonly #own = $derived(subjectOf(workspace.view?.compilation));
  readonly #other = $derived(subjectOf(workspace.view?.comparison?.compilation));

  readonly #bookkeeping = $derived(workspace.view?.comparison?.bookkeeping ?? false);

  readonly #rows = new Answer(
    () => this.#own,
    async ({ key }) => ({ key, rows: await reader.phases(key) }),
  );

  readonly #summaries = new Stream<PhaseSummary, Subject & { bookkeeping: boolean }>(
    () => this.#own && { ...this.#own, bookkeeping: this.#bookkeeping },
    (subject, take) => reader.summaries(subject, take),
    ({ key, revision }) => `${key} ${revision}`,
  );

  readonly #runs = new Stream<RunFact, readonly [Subject, Subject, boolean]>(
    () => this.#own && this.#other && [this.#own, this.#other, this.#bookkeeping],
    ([{ key }, other, bookkeeping], take) => reader.runs({ key, other: other.key, bookkeeping }, take),
  );

  /** Why the counts stop short. */
  readonly error = $derived(this.#summaries.error ?? this.#runs.error);

  /** Undefined until it is known, and null if the runs never part. */
  readonly divergence = $derived(this.#runs.items.find((fact) => 'divergence' in fact)?.divergence);

  readonly items = $derived.by((): PhaseItem[] => {
    const { key = '', rows = [] } = this.#rows.value ?? {};
    if (key !== this.#own?.key) return [];
    const aligned = new Map(
      this.#runs.items.flatMap((fact) => ('aligned' in fact ? [[fact.aligned.to, fact.aligned]] : [])),
    );
    return rows.slice(0, sources.compilation(key)?.phaseCount).map((row) => {
      const summary = this.#summaries.items.at(row.position - 1);
      const counts = this.#other ? aligned.get(row.position)?.counts : summary;
      return { ...row, nodes: summary?.nodes, counts, unchanged: Boolean(counts && !differs(counts)) };
    });
  });
}

export const phaseList = lasting(() => new PhaseList());
