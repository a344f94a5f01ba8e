import { LoadedPhase, type PhaseSource } from './loaded-phase.ts';
import { search, type PhaseHits, type Search } from './search.ts';
import { ShownGraph } from './shown-graph.ts';
import type { NodeRow } from '../model/phase.ts';
import type { CompilationKey, NodeMark } from '../workspace/tab-state.ts';

export interface SearchWithNotes extends Search {
  readonly marks: readonly NodeMark[];
}

/** Searches every phase as the command does, and the user's notes too, as text and as the property `note`. */
export async function* searchWithNotes(source: PhaseSource, question: SearchWithNotes): AsyncGenerator<PhaseHits> {
  for (const key of question.keys) {
    const notes = question.marks.filter(({ node, note }) => note && node.compilation === key);
    const own = { ...question, keys: [key] };
    if (notes.length === 0) yield* search(source, own);
    else yield* search(withNotes(source, key, notes), { ...own, template: `${own.template}\n[note]` });
  }
}

/** A source whose phases have each note on the node that shows it there. */
function withNotes(source: PhaseSource, key: CompilationKey, notes: readonly NodeMark[]): PhaseSource {
  return {
    compilation: (wanted) => source.compilation(wanted),
    async annotate(compilation, phase, position) {
      const annotated = await source.annotate(compilation, phase, position);
      const loaded = new LoadedPhase({ compilation: key, phase: position }, compilation, annotated);
      const marked = await new ShownGraph(source, loaded).marksOf(notes);
      const noteOf = (row: NodeRow): string | undefined => marked.get(phase.ids[row])?.note;
      return { ...annotated, derived: new Map([...annotated.derived, ['note', noteOf]]) };
    },
  };
}
