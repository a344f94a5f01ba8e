import type { KeyedChange, PatchFact } from '../../src/analysis/patch/patch-job.ts';
import { sortChanges, type PatchReport } from '../../src/analysis/patch/patch-report.ts';
import { fileIndexOf, type CompilationKey } from '../../src/workspace/tab-state.ts';
import { AsyncList, whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Reader } from './reader-connection.ts';

interface Dependencies {
  readonly reader: Reader;
  readonly dumps: OpenDumps;
}

/** The files of two runs, by their places among the open files. */
export interface RunFiles {
  readonly earlier: readonly number[];
  readonly later: readonly number[];
}

/** Which two runs are compared, and what differs between them. */
export class PatchState {
  /** The files that have compilations. */
  readonly files: readonly { readonly index: number; readonly label: string }[];
  /** Undefined until there are two runs. */
  readonly runs: RunFiles | undefined;
  readonly facts: AsyncList<PatchFact>;
  readonly report: (PatchReport & { readonly changes: readonly KeyedChange[] }) | undefined;
  /** From 0 to 1. */
  readonly progress: number;
  #chosen = $state.raw<RunFiles>();
  #isWanted = $state(false);

  constructor({ reader, dumps }: Dependencies, isShown: () => boolean) {
    const { compilations, progress } = $derived(dumps.listing);
    const inFiles = (files: readonly number[]): typeof compilations =>
      compilations.filter(({ key }) => files.includes(fileIndexOf(key)));
    const keysIn = (files: readonly number[]): CompilationKey[] => inFiles(files).map(({ key }) => key);
    this.files = $derived(
      [...new Map(compilations.map(({ key, run }) => [fileIndexOf(key), run]))]
        .map(([index, label]) => ({ index, label }))
        .sort((one, other) => one.index - other.index),
    );
    // Two files that begin with the same method are taken for two runs, and not for two compiler threads of one.
    const guessed = $derived.by((): RunFiles | undefined => {
      if (this.files.length !== 2) return undefined;
      const [earlier, later] = this.files.map(({ index }) => [index]);
      return inFiles(earlier)[0].methodKey === inFiles(later)[0].methodKey ? { earlier, later } : undefined;
    });
    this.runs = $derived(this.#chosen ?? guessed);

    $effect(() => void (isShown() && (this.#isWanted = true)));
    whenChanged(
      () => dumps.openingId,
      () => {
        this.#chosen = undefined;
        this.#isWanted = isShown();
      },
    );
    this.facts = new AsyncList(
      () =>
        this.#isWanted && this.runs && progress === null
          ? {
              earlier: keysIn(this.runs.earlier),
              later: keysIn(this.runs.later),
              stamp: compilations.map((one) => dumps.stampOf(one)).join(),
            }
          : undefined,
      ({ earlier, later }, take) => reader.patch({ earlier, later }, take),
    );
    const start = $derived(this.facts.items.find((fact) => 'pairs' in fact));
    this.progress = $derived(start ? (this.facts.items.length - 1) / Math.max(1, start.pairs) : 0);
    this.report = $derived(
      start && {
        ...start,
        changes: sortChanges(this.facts.items.flatMap((fact) => ('change' in fact && fact.change) || [])),
      },
    );
  }

  /** Makes some files one of the runs. The other run keeps those that it has, or else gets all the rest. */
  choose(side: keyof RunFiles, files: readonly number[]): void {
    const isFree = (index: number): boolean => !files.includes(index);
    const kept = this.runs?.[side === 'earlier' ? 'later' : 'earlier'].filter(isFree) ?? [];
    const other = kept.length > 0 ? kept : this.files.map(({ index }) => index).filter(isFree);
    this.#chosen = side === 'earlier' ? { earlier: files, later: other } : { earlier: other, later: files };
  }

  swap(): void {
    if (this.runs) this.#chosen = { earlier: this.runs.later, later: this.runs.earlier };
  }
}
