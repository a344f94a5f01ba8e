import type { NodeId } from '../../src/model/phase.ts';
import type { NodeLink } from '../../src/analysis/shown-graph.ts';
import { Answer, lasting } from './answers.svelte.ts';
import { panes } from './panes.svelte.ts';
import { reader } from './reader.ts';
import { samePhase } from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

/** What is known of the selected node. Of several, it is the one that was selected last. */
class Inspection {
  readonly ref = $derived(workspace.view?.selection.at(-1));

  readonly answer = new Answer(
    () => this.ref && panes.graphRef && { graphRef: panes.graphRef, ref: this.ref },
    ({ graphRef, ref }) => reader.inspect(graphRef, ref),
  );

  /** For a safepoint, the values in its map; for a value, the safepoints that hold it. Each has its locations. */
  readonly related = $derived.by((): ReadonlyMap<NodeId, string> => {
    const { safepoint, heldBy = [] } = this.answer.value?.facts ?? {};
    const tags = [
      ...heldBy.flatMap(({ node, slots }) => slots.map(({ location }) => [node, location] as const)),
      ...(safepoint?.slots ?? []).flatMap(({ trace, location }) =>
        trace.length > 0 ? [[trace[0], location] as const] : [],
      ),
    ];
    const related = new Map<NodeId, string>();
    for (const [{ ref }, location] of tags) {
      related.set(ref.id, related.has(ref.id) ? `${related.get(ref.id)} ${location}` : location);
    }
    return related;
  });
}

export const inspection = lasting(() => new Inspection());

/** Whether this is the node that the inspector describes, for marking it in a list. */
export function isSelected({ ref }: Pick<NodeLink, 'ref'>): boolean {
  const shown = inspection.answer.value?.facts?.node.ref;
  return shown !== undefined && shown.id === ref.id && samePhase(shown, ref);
}
