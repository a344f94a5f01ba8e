import type { PhaseCounts } from '../../model/dump.ts';

/** Counts a graph's parts as the index passes over it, so that listing phases decodes none. */
export class GraphCounter {
  /** Known at the graph's end. It stays undefined if an id repeats or an edge names a missing node. */
  counts?: PhaseCounts;
  readonly #ids = new Set<number>();
  readonly #edgeEnds: number[] = [];
  #nodes = 0;
  #blocks = 0;

  node(id: number): void {
    this.#nodes++;
    this.#ids.add(id);
  }

  edge(other: number): void {
    if (other >= 0) this.#edgeEnds.push(other);
  }

  block(): void {
    this.#blocks++;
  }

  end(): void {
    if (this.#ids.size === this.#nodes && this.#edgeEnds.every((id) => this.#ids.has(id)))
      this.counts = { nodes: this.#nodes, edges: this.#edgeEnds.length, blocks: this.#blocks };
  }
}
