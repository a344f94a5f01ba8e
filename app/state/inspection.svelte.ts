import type { NodeLink } from '../../src/analysis/loaded-phase.ts';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import type { NodeId } from '../../src/model/phase.ts';
import { samePhase, type NodeRef } from '../../src/workspace/tab-state.ts';
import { AsyncValue } from './async.svelte.ts';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Notices } from './notices.svelte.ts';
import type { Panes } from './pane/panes.svelte.ts';
import type { Reader } from './reader-connection.ts';
import type { WorkspaceState } from './workspace.svelte.ts';

interface Dependencies {
  readonly notices: Notices;
  readonly reader: Reader;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
  readonly panes: Panes;
}

/** What is known of the selected node. Of several, it is the last one that the phase on view has. */
export class InspectorState {
  readonly ref: NodeRef | undefined;
  readonly details: AsyncValue<Awaited<ReturnType<Reader['inspect']>>, { graphRef: GraphRef; ref: NodeRef }>;

  constructor({ notices, reader, dumps, workspace, panes }: Dependencies) {
    this.ref = $derived.by(() => {
      const known = workspace.view?.selection.filter(
        (ref) => dumps.shownPhase(ref) === ref.phase && dumps.compilation(ref.compilation),
      );
      return known?.findLast((ref) => panes.active?.nodes.idOf(ref) !== null) ?? known?.at(-1);
    });
    this.details = new AsyncValue(
      notices,
      () => this.ref && panes.graphRef && { graphRef: panes.graphRef, ref: this.ref },
      ({ graphRef, ref }) => reader.inspect(graphRef, ref),
    );
  }

  /** For a safepoint, the values in its map; for a value, the safepoints that hold it. Each has its locations. */
  readonly related = $derived.by((): ReadonlyMap<NodeId, string> => {
    const { safepoint, heldBy = [] } = this.details.value?.facts ?? {};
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

  /** Whether this is the node that the inspector describes, for marking it in a list. */
  isSelected({ ref }: Pick<NodeLink, 'ref'>): boolean {
    const shown = this.details.value?.facts?.node.ref;
    return shown !== undefined && shown.id === ref.id && samePhase(shown, ref);
  }
}
