import type { NodeId } from '../../../src/model/phase.ts';
import { refKey, samePhase, type NodeRef } from '../../../src/workspace/tab-state.ts';
import type { DrawResult } from '../../protocol/reader.ts';
import type { PaneDependencies, PaneDrawing } from './drawing.svelte.ts';

/** Translates between the stored references to nodes and their ids in the picture on view. */
export class NodeLocator {
  readonly #drawing: PaneDrawing;
  /** The ids that came with the picture, and those that were looked up since. */
  #located: DrawResult['located'];

  /** The `tracked` nodes are looked up whenever their ids are not known. */
  constructor({ notices, reader }: PaneDependencies, drawing: PaneDrawing, tracked: () => readonly NodeRef[]) {
    this.#drawing = drawing;
    this.#located = $derived(drawing.result?.located ?? new Map());
    $effect(() => {
      const { result, busy } = drawing;
      const unknown = tracked().filter((ref) => this.idOf(ref) === undefined);
      if (!result || busy || unknown.length === 0) return;
      reader.locate(result.graphRef, unknown).then(
        (located) => {
          if (drawing.result === result) this.#located = new Map([...this.#located, ...located]);
        },
        (error: unknown) => notices.fail(error, this),
      );
      return () => notices.withdraw(this);
    });
  }

  /** Null for a node that is not in the picture's phases, and undefined if that is not known yet. */
  idOf(ref: NodeRef): NodeId | null | undefined {
    const { result } = this.#drawing;
    const located = this.#located.get(refKey(ref));
    return result && (located === undefined && samePhase(ref, result.graphRef) ? ref.id : located);
  }

  idsOf(refs: readonly NodeRef[]): NodeId[] {
    return [...new Set(refs.flatMap((ref) => this.idOf(ref) ?? []))];
  }

  refsOf(ids: readonly NodeId[]): NodeRef[] {
    if (!this.#drawing.result) return [];
    const { graphRef, compared } = this.#drawing.result;
    return ids.map((id) => {
      const old = compared?.removed.get(id);
      const { compilation, phase } = compared && old !== undefined ? compared.place : graphRef;
      return { compilation, phase, id: old ?? id };
    });
  }
}
