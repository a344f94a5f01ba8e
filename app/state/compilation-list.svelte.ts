import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { titleOf } from '../../src/model/dump.ts';
import type { CompilationKey } from '../../src/workspace/tab-state.ts';
import { whenChanged } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';

export function filterWordsOf(filter: string): string[] {
  return filter.toLowerCase().replaceAll('::', '.').split(/\s+/).filter(Boolean);
}

/** `id:12` is that compile id alone. Any other word is `osr`, or a part of the method, its folders or its file. */
export function matchesWord(compilation: CompilationSummary, word: string): boolean {
  const { compileId, osr, file, folders } = compilation;
  const id = /^id:(\d*)$/.exec(word)?.[1];
  if (id !== undefined) return id === '' || Number(id) === compileId;
  const own = [titleOf(compilation), osr ? 'osr' : ''];
  const texts = word === 'osr' ? own : [...own, file, ...folders];
  return texts.some((text) => text.toLowerCase().includes(word)) || word === String(compileId);
}

/** The compilations as the list shows them: filtered, and in the chosen order. */
export class CompilationList {
  filter = $state('');
  bySize = $state(false);
  /** It is on whenever a recording with samples arrives, and goes off when the list is sorted by size. */
  bySamples: boolean;
  readonly items: readonly CompilationSummary[];
  readonly #ordered: readonly CompilationSummary[];

  constructor(dumps: OpenDumps) {
    const all = $derived(dumps.listing.compilations);
    const words = $derived(filterWordsOf(this.filter));
    const hasSamples = $derived(all.some(({ samples }) => samples > 0));
    this.bySamples = $derived(hasSamples && !this.bySize);
    const measure = $derived(this.bySamples ? 'samples' : this.bySize ? 'bytes' : undefined);
    this.#ordered = $derived(measure ? all.toSorted((a, b) => b[measure] - a[measure]) : all);
    this.items = $derived(this.#ordered.filter((one) => words.every((word) => matchesWord(one, word))));
    whenChanged(
      () => dumps.openingId,
      () => (this.filter = ''),
    );
  }

  /** The listed compilation after or before this one, which may itself be hidden by the filter. */
  neighbourOf(key: CompilationKey | undefined, step: 1 | -1): CompilationSummary | undefined {
    const ordered = step > 0 ? this.#ordered : this.#ordered.toReversed();
    const listed = new Set(this.items);
    return ordered.slice(ordered.findIndex((one) => one.key === key) + 1).find((one) => listed.has(one));
  }
}
