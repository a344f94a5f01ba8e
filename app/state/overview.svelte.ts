import { sortRows, type SortKey } from '../../src/analysis/summary/columns.ts';
import type { CountKey } from '../../src/analysis/summary/figures.ts';
import type { OverviewRow } from '../../src/analysis/summary/overview.ts';
import { AsyncList, whenChanged } from './async.svelte.ts';
import { filterWordsOf, matchesWord } from './compilation-list.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import { PatchState } from './patch.svelte.ts';
import type { Reader } from './reader-connection.ts';

interface Dependencies {
  readonly reader: Reader;
  readonly dumps: OpenDumps;
}

/** A column by which the table can be sorted. */
export type ColumnKey = Exclude<SortKey, `inLoops.${CountKey}`>;

/** The part below the graph that is about whole runs: a row for each compilation, or what a patch changed. */
export class Overview {
  page = $state<'summary' | 'patch'>();
  filter = $state('');
  /** Whether the table shows, and sorts by, only what is inside loops. */
  inLoops = $state(false);
  sort = $state.raw<{ readonly key: ColumnKey; readonly reversed: boolean }>({ key: 'position', reversed: false });
  /** The rows in the order in which they are computed. */
  readonly computed: AsyncList<OverviewRow>;
  /** The rows as they are shown. */
  readonly rows: readonly OverviewRow[];
  readonly patch: PatchState;
  /** The work goes on after the table is closed, and is not done again when it is opened. */
  #isWanted = $state(false);

  constructor({ reader, dumps }: Dependencies) {
    const { compilations, progress, recording } = $derived(dumps.listing);
    $effect(() => void (this.page === 'summary' && (this.#isWanted = true)));
    whenChanged(
      () => dumps.openingId,
      () => {
        this.filter = '';
        this.#isWanted = this.page === 'summary';
      },
    );
    this.computed = new AsyncList(
      () =>
        this.#isWanted
          ? {
              keys: compilations.map(({ key }) => key),
              opening: dumps.openingId,
              stamps: [compilations.map((one) => dumps.stampOf(one)).join(), progress === null, recording?.revision],
            }
          : undefined,
      ({ keys }, take) => reader.overview({ keys }, take),
      ({ opening }) => String(opening),
    );
    const found = $derived.by(() => {
      const words = filterWordsOf(this.filter);
      return this.computed.items.filter(({ key }) => {
        const listed = dumps.compilation(key);
        return listed && words.every((word) => matchesWord(listed, word));
      });
    });
    this.rows = $derived.by(() => {
      const { key, reversed } = this.sort;
      const isCount = found.some(({ counts }) => counts && key in counts);
      return sortRows(found, this.inLoops && isCount ? `inLoops.${key as CountKey}` : key, reversed);
    });
    this.patch = new PatchState({ reader, dumps }, () => this.page === 'patch');
  }

  /** Sorting by the same column again turns the order around. */
  sortBy(key: ColumnKey): void {
    this.sort = { key, reversed: this.sort.key === key && !this.sort.reversed };
  }
}
