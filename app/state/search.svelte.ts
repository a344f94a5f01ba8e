import { unknownPropertyMessage } from '../../src/analysis/nearest-property.ts';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import type { NodeId } from '../../src/model/phase.ts';
import { propertiesIn } from '../../src/query/parse.ts';
import { parseQuery, QueryError } from '../../src/query/query.ts';
import type { NodeMark } from '../../src/workspace/tab-state.ts';
import type { PhaseHits, Search as SearchRequest } from '../protocol/reader.ts';
import { AsyncValue, AsyncList } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import type { Panes } from './pane/panes.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

export const SCOPES = { phase: 'Phase', compilation: 'Compilation', dump: 'Dump' } as const;

interface Dependencies {
  readonly notices: Notices;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
}

/** The query in the search box, and what it finds. */
export class SearchState {
  text = $state('');
  scope = $state<keyof typeof SCOPES>('phase');
  /** The matches in the phase on view. */
  readonly here: AsyncValue<
    Awaited<ReturnType<Reader['findHere']>>,
    { graphRef: GraphRef; query: string; template: string; marks: readonly NodeMark[] }
  >;
  /** The ids of those matches. */
  readonly hits: readonly NodeId[];
  /** The number of matches in each phase of the scope. */
  readonly everywhere: AsyncList<PhaseHits, SearchRequest & { marks: readonly NodeMark[]; stamp?: string }>;
  readonly phasesToSearch: number;
  /** Why there may be no match. */
  readonly hint: string;

  readonly mistake = $derived.by((): QueryError | undefined => {
    try {
      if (this.text.trim() !== '') parseQuery(this.text);
      return undefined;
    } catch (error) {
      if (error instanceof QueryError) return error;
      throw error;
    }
  });

  constructor({ notices, reader, dumps, workspace, panes }: Dependencies) {
    const asked = $derived(
      this.text.trim() === '' || this.mistake || !workspace.view
        ? undefined
        : { query: this.text, template: workspace.view.template },
    );
    const keys = $derived.by(() => {
      if (this.scope === 'compilation') return workspace.view ? [workspace.view.compilation] : [];
      const { compilations, progress } = dumps.listing;
      return this.scope === 'dump' && progress === null ? compilations.map(({ key }) => key) : [];
    });

    const marks = $derived(workspace.current.marks);

    this.here = new AsyncValue(
      notices,
      () => asked && panes.graphRef && { ...asked, graphRef: panes.graphRef, marks },
      (question) => reader.findHere(question.graphRef, question.query, question.template, question.marks),
    );
    this.hits = $derived(this.here.value?.map(({ id }) => id) ?? []);
    this.everywhere = new AsyncList(
      () =>
        asked && keys.length > 0 ? { ...asked, keys, marks, stamp: dumps.versionOf(keys.at(-1))?.stamp } : undefined,
      (question, take) => reader.search(question, take),
    );
    this.phasesToSearch = $derived(keys.reduce((sum, key) => sum + (dumps.compilation(key)?.phaseCount ?? 0), 0));
    const absentNodes = new AsyncValue(
      notices,
      () => asked && panes.graphRef && { query: asked.query, graphRef: panes.graphRef },
      ({ graphRef, query }) => reader.absentNodesHere(graphRef, query),
    );
    this.hint = $derived.by(() => {
      if (absentNodes.value?.length) return absentNodes.value.join(' ');
      const named = asked ? propertiesIn(parseQuery(asked.query)) : [];
      const absent = named.find(
        (name) => name !== 'note' && panes.active?.drawn?.propertyNames.includes(name) === false,
      );
      if (absent !== undefined)
        return unknownPropertyMessage(absent, panes.active?.drawn?.propertyNames ?? [], 'this phase');
      return named.length > 0 ? 'Case counts after = and ~, and = must match the whole value.' : '';
    });
  }
}
