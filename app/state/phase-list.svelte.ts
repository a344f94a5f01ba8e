import type { PhaseRow, RunFact } from '../../src/analysis/phases.ts';
import { differs, type Counts } from '../../src/compare/difference.ts';
import type { PhaseSummary } from '../../src/compare/summary.ts';
import { AsyncValue, AsyncList } from './async.svelte.ts';
import type { CompilationVersion, OpenDumps } from './dumps.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

export interface PhaseItem extends PhaseRow {
  readonly nodes?: number;
  /** Against the phase before, or against the other run; null where that has no such phase. */
  readonly counts?: Counts | null;
  readonly unchanged: boolean;
}

interface Dependencies {
  readonly notices: Notices;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

/** The phases of the active tab's compilation, with what each did. */
export class PhaseList {
  readonly items: readonly PhaseItem[];
  /** Why the counts stop short. */
  readonly error: string | undefined;
  /** Where the compared runs first differ. It is undefined until that is known, and null if they never do. */
  readonly divergence: Extract<RunFact, { divergence: unknown }>['divergence'] | undefined;
  /** Whether one of the compared runs is cut before they differ. */
  readonly isCut: boolean;

  constructor({ notices, reader, dumps, workspace }: Dependencies) {
    const own = $derived(dumps.versionOf(workspace.view?.compilation));
    const other = $derived(dumps.versionOf(workspace.view?.comparison?.compilation));
    const bookkeeping = $derived(workspace.view?.comparison?.bookkeeping ?? false);

    const phases = new AsyncValue(
      notices,
      () => own,
      async ({ key }) => ({ key, rows: await reader.phases(key) }),
    );
    const summaries = new AsyncList<PhaseSummary, CompilationVersion & { bookkeeping: boolean }>(
      () => own && { ...own, bookkeeping },
      (question, take) => reader.summaries(question, take),
      ({ key, revision }) => `${key} ${revision}`,
    );
    const runs = new AsyncList<RunFact, readonly [CompilationVersion, CompilationVersion, boolean]>(
      () => own && other && [own, other, bookkeeping],
      ([to, from], take) => reader.runs({ key: to.key, other: from.key, bookkeeping }, take),
    );

    this.error = $derived(summaries.error ?? runs.error);
    this.divergence = $derived(runs.items.find((fact) => 'divergence' in fact)?.divergence);
    this.isCut = $derived(runs.items.some((fact) => 'isCut' in fact));
    this.items = $derived.by(() => {
      const { key = '', rows = [] } = phases.value ?? {};
      if (key !== own?.key) return [];
      const aligned = new Map(
        runs.items.flatMap((fact) => ('aligned' in fact ? [[fact.aligned.to, fact.aligned]] : [])),
      );
      return rows.slice(0, dumps.compilation(key)?.phaseCount).map((row) => {
        const summary = summaries.items.at(row.position - 1);
        // The nodes that a cut phase lacks would count as removed there, and as added in the next phase.
        const isKnown = !row.incomplete && !rows[row.position - 2]?.incomplete;
        const counts = other ? aligned.get(row.position)?.counts : isKnown ? summary : undefined;
        return {
          ...row,
          nodes: row.incomplete ? undefined : summary?.nodes,
          counts,
          unchanged: Boolean(counts && !differs(counts)),
        };
      });
    });
  }
}
