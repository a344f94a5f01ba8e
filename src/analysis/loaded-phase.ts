import { follow, type Followed } from '../compare/follow.ts';
import type { AnnotatedPhase } from '../dialect/annotated-phase.ts';
import type { Category } from '../dialect/category.ts';
import type { Dialect } from '../dialect/dialect.ts';
import { labelOfId } from '../dialect/labels.ts';
import { annotate } from '../dialect/registry.ts';
import { groupBy } from '../graph/pairing.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import { refKey, type NodeRef, type PhaseRef, type CompilationKey } from '../workspace/tab-state.ts';
import { followLoopHeads } from './loop-lineage.ts';
import type { Profile } from './profile/profile.ts';

/** Where phases come from: the explorer's open files, or the dumps that a command was given. */
export interface PhaseSource {
  compilation(key: CompilationKey): Compilation;
  /** The recording that lies over these compilations. */
  readonly profile?: Profile | null;
  /** Lays the derived properties over a phase of one of these compilations. */
  annotate(compilation: Compilation, phase: Phase, position: number): Promise<AnnotatedPhase>;
}

/** A node that a panel shows as a link. */
export interface NodeLink {
  readonly ref: NodeRef;
  readonly label: string;
  readonly category: Category;
}

/** A decoded phase, with the reference by which tabs and links name it and its nodes. */
export class LoadedPhase {
  readonly ref: PhaseRef;
  readonly compilation: Compilation;
  readonly phase: Phase;
  readonly dialect: Dialect;
  /** The phase with its derived properties, for templates, queries and pictures. */
  readonly annotated: AnnotatedPhase;

  constructor({ compilation: key, phase: position }: PhaseRef, compilation: Compilation, annotated: AnnotatedPhase) {
    this.ref = { compilation: key, phase: position };
    this.compilation = compilation;
    this.phase = annotated.phase;
    this.dialect = annotated.dialect;
    this.annotated = annotated;
  }

  link(node: NodeId | NodeRow): NodeLink {
    const id = typeof node === 'string' ? node : this.phase.ids[node];
    const row = this.phase.rowOf(id);
    const category = row === undefined ? 'other' : this.dialect.categoryOf(this.phase, row);
    return { ref: { ...this.ref, id }, label: oneLine(labelOfId(this.dialect, this.phase, id)), category };
  }

  /** Follows nodes of this compilation here from where they were chosen. The result is by `refKey`. */
  async find(refs: readonly NodeRef[], replacements: boolean): Promise<Map<string, Followed>> {
    const { compilation, ref: place } = this;
    const found = new Map<string, Followed>();
    for (const [phase, ids] of this.#idsByPhase(refs)) {
      const followed =
        phase === place.phase
          ? ids.filter((id) => this.phase.rowOf(id) !== undefined).map((id) => [id, { id, replaced: false }] as const)
          : await follow(this.dialect, compilation, phase, place.phase, ids, { replacements });
      for (const [id, here] of followed) found.set(refKey({ ...place, phase, id }), here);
    }
    const lost = replacements ? refs.filter((ref) => !found.has(refKey(ref))) : [];
    for (const [key, id] of await this.findLoopHeads(lost)) found.set(key, { id, replaced: true });
    return found;
  }

  /** For the heads of loops in other phases, by `refKey`: the head that the loop has here. */
  async findLoopHeads(refs: readonly NodeRef[]): Promise<Map<string, NodeId>> {
    const { dialect, compilation, ref: place } = this;
    const found = new Map<string, NodeId>();
    for (const [phase, ids] of this.#idsByPhase(refs)) {
      if (phase === place.phase) continue;
      const heads = await followLoopHeads(dialect, compilation, phase, place.phase, ids);
      for (const [id, head] of heads) found.set(refKey({ ...place, phase, id }), head);
    }
    return found;
  }

  /** Leaves out the nodes of other compilations. */
  #idsByPhase(refs: readonly NodeRef[]): (readonly [phase: number, ids: NodeId[]])[] {
    const { compilation, ref: place } = this;
    const own = refs.filter((ref) => ref.compilation === place.compilation && ref.phase <= compilation.phases.length);
    return Array.from(
      groupBy(own, ({ phase }) => phase),
      ([phase, some]) => [phase, some.map(({ id }) => id)],
    );
  }
}

export async function loadPhase(source: PhaseSource, ref: PhaseRef): Promise<LoadedPhase> {
  const compilation = source.compilation(ref.compilation);
  const annotated = await source.annotate(compilation, await compilation.readPhase(ref.phase), ref.phase);
  return new LoadedPhase(ref, compilation, annotated);
}

/** A source of the given compilations, whose keys are their places in the list, from 1. */
export function phaseSourceOf(compilations: readonly Compilation[]): PhaseSource {
  return { compilation: (key) => compilations[Number(key) - 1], annotate: async (_, phase) => annotate(phase) };
}
