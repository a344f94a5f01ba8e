import { propertiesIn } from '../../src/query/parse.ts';
import { parseQuery, QueryError } from '../../src/query/query.ts';
import type { PhaseHits, Search as Question } from '../protocol/reader.ts';
import { Answer, lasting, Stream } from './answers.svelte.ts';
import { panes } from './panes.svelte.ts';
import { subjectOf } from './phase-list.svelte.ts';
import { reader } from './reader.ts';
import { sources } from './sources.svelte.ts';
import { workspace } from './workspace.svelte.ts';

export const SCOPES = { phase: 'Phase', compilation: 'Compilation', dump: 'Dump' } as const;

/** The query in the search box, and what it finds. */
class Search {
  text = $state('');
  scope = $state<keyof typeof SCOPES>('phase');

  readonly mistake = $derived.by((): QueryError | undefined => {
    try {
      if (this.text.trim() !== '') parseQuery(this.text);
      return undefined;
    } catch (error) {
      if (error instanceof QueryError) return error;
      throw error;
    }
  });

  readonly #asked = $derived(
    this.text.trim() === '' || this.mistake || !workspace.view
      ? undefined
      : { query: this.text, template: workspace.view.template },
  );

  /** Why there may be no match. */
  readonly hint = $derived.by(() => {
    const named = this.#asked ? propertiesIn(parseQuery(this.#asked.query)) : [];
    const absent = named.find((name) => panes.active?.drawn?.propertyNames.includes(name) === false);
    if (absent !== undefined) return `No node of this phase has the property ${absent}.`;
    return named.length > 0 ? 'Case counts after = and ~, and = must match the whole value.' : '';
  });

  readonly here = new Answer(
    () => this.#asked && panes.graphRef && { ...this.#asked, graphRef: panes.graphRef },
    ({ graphRef, query, template }) => reader.findHere(graphRef, query, template),
  );

  readonly #keys = $derived.by(() => {
    if (this.scope === 'compilation') return workspace.view ? [workspace.view.compilation] : [];
    const { compilations, progress } = sources.catalogue;
    return this.scope === 'dump' && progress === null ? compilations.map(({ key }) => key) : [];
  });

  readonly everywhere = new Stream<PhaseHits, Question & { stamp?: string }>(
    () =>
      this.#asked && this.#keys.length > 0
        ? { ...this.#asked, keys: this.#keys, stamp: subjectOf(this.#keys.at(-1))?.stamp }
        : undefined,
    (question, take) => reader.search(question, take),
  );

  readonly phasesToSearch = $derived(
    this.#keys.reduce((sum, key) => sum + (sources.compilation(key)?.phaseCount ?? 0), 0),
  );
  readonly hits = $derived(this.here.value?.map(({ id }) => id) ?? []);
}

export const search = lasting(() => new Search());
