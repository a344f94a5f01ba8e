import { compare } from '../compare/compare.ts';
import { comparePositions, follow, type Followed } from '../compare/follow.ts';
import { overlay, type Overlay } from '../compare/overlay.ts';
import { alignPhases } from '../compare/runs.ts';
import type { Category } from '../dialect/category.ts';
import type { Dialect } from '../dialect/dialect.ts';
import { labelOfId } from '../dialect/labels.ts';
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import {
  refKey,
  samePhase,
  type Comparison,
  type NodeMark,
  type NodeRef,
  type PhaseRef,
} from '../workspace/tab-state.ts';
import { library } from './open-files.ts';

/** Names a stage. `stamp` changes when the bytes behind it do. */
export interface GraphRef extends PhaseRef {
  readonly comparison: Pick<Comparison, 'compilation' | 'phase' | 'bookkeeping'> | null;
  readonly stamp: string;
}

/** A node that a panel shows as a link. */
export interface NodeLink {
  readonly ref: NodeRef;
  readonly label: string;
  readonly category: Category;
}

/** One phase, with the place that names its nodes. */
export class LoadedPhase {
  readonly place: PhaseRef;
  readonly compilation: Compilation;
  readonly phase: Phase;

  constructor({ compilation: key, phase: position }: PhaseRef, compilation: Compilation, phase: Phase) {
    this.place = { compilation: key, phase: position };
    this.compilation = compilation;
    this.phase = phase;
  }

  get dialect(): Dialect {
    return dialectOf(this.phase);
  }

  link(node: NodeId | NodeRow): NodeLink {
    const id = typeof node === 'string' ? node : this.phase.ids[node];
    const row = this.phase.rowOf(id);
    const category = row === undefined ? 'other' : this.dialect.categoryOf(this.phase, row);
    return { ref: { ...this.place, id }, label: oneLine(labelOfId(this.dialect, this.phase, id)), category };
  }

  /** Follows nodes of this compilation here from where they were chosen. The result is by `refKey`. */
  async find(refs: readonly NodeRef[], replacements: boolean): Promise<Map<string, Followed>> {
    const { compilation, place } = this;
    const own = refs.filter((ref) => ref.compilation === place.compilation && ref.phase <= compilation.phases.length);
    const found = new Map<string, Followed>();
    for (const phase of new Set(own.map((ref) => ref.phase))) {
      const ids = own.filter((ref) => ref.phase === phase).map(({ id }) => id);
      const followed =
        phase === place.phase
          ? ids.filter((id) => this.phase.rowOf(id) !== undefined).map((id) => [id, { id, replaced: false }] as const)
          : await follow(this.dialect, compilation, phase, place.phase, ids, { replacements });
      for (const [id, here] of followed) found.set(refKey({ ...place, phase, id }), here);
    }
    return found;
  }
}

export async function sideAt(place: PhaseRef): Promise<LoadedPhase> {
  const compilation = library.compilation(place.compilation);
  return new LoadedPhase(place, compilation, await compilation.readPhase(place.phase));
}

/** What a tab has on view: a phase, and perhaps an earlier one that it is compared with. Ids are the overlay's. */
export class ShownGraph {
  readonly now: LoadedPhase;
  readonly compared?: { readonly before: LoadedPhase; readonly overlay: Overlay };

  constructor(now: LoadedPhase, compared?: ShownGraph['compared']) {
    this.now = now;
    this.compared = compared;
  }

  get graph(): Phase {
    return this.compared?.overlay.phase ?? this.now.phase;
  }

  /** The phase that really has a node, and its id there. */
  homeOf(id: NodeId): [LoadedPhase, NodeId] {
    const old = this.now.phase.rowOf(id) === undefined ? this.compared?.overlay.toBefore(id) : undefined;
    return this.compared && old !== undefined ? [this.compared.before, old] : [this.now, id];
  }

  link(id: NodeId): NodeLink {
    const [side, own] = this.homeOf(id);
    return side.link(own);
  }

  /** A node that a comparison still shows is itself; only one that is in neither phase gives way to its replacement. */
  async locate(refs: readonly NodeRef[], replacements = true): Promise<Map<string, Followed>> {
    if (!this.compared) return this.now.find(refs, replacements);
    const found = await this.now.find(refs, false);
    const lost = (): NodeRef[] => refs.filter((ref) => !found.has(refKey(ref)));
    for (const [key, { id }] of await this.compared.before.find(lost(), false)) {
      found.set(key, { id: this.compared.overlay.fromBefore(id) ?? id, replaced: false });
    }
    return replacements ? new Map([...found, ...(await this.now.find(lost(), true))]) : found;
  }

  /** A colour or note stays with its own node, and does not pass to a replacement. */
  async marksOf(marks: readonly NodeMark[]): Promise<Map<NodeId, NodeMark>> {
    const found = await this.locate(
      marks.map(({ node }) => node),
      false,
    );
    return new Map(
      marks.flatMap((mark) => {
        const here = found.get(refKey(mark.node));
        return here ? [[here.id, mark] as const] : [];
      }),
    );
  }

  async idsOf(refs: readonly NodeRef[], replacements = true): Promise<NodeId[]> {
    const found = await this.locate(refs, replacements);
    return [...new Set(refs.flatMap((ref) => found.get(refKey(ref))?.id ?? []))];
  }
}

function earlierPlace(now: LoadedPhase, { compilation: key, phase }: NonNullable<GraphRef['comparison']>): PhaseRef {
  const compilation = key ?? now.place.compilation;
  const other = library.compilation(compilation);
  if (phase !== null) return { compilation, phase: Math.min(phase, other.phases.length) };
  if (other === now.compilation) return { compilation, phase: Math.max(1, now.place.phase - 1) };
  const aligned = alignPhases(now.dialect, other, now.compilation);
  const upToHere = aligned.slice(0, aligned.findIndex(({ to }) => to === now.place.phase) + 1);
  return { compilation, phase: upToHere.findLast(({ from }) => from !== null)?.from ?? 1 };
}

async function setStage(spec: GraphRef): Promise<ShownGraph> {
  const now = await sideAt(spec);
  if (!spec.comparison) return new ShownGraph(now);
  const { bookkeeping } = spec.comparison;
  const place = earlierPlace(now, spec.comparison);
  const before = samePhase(place, now.place) ? now : await sideAt(place);
  const difference =
    before.compilation === now.compilation
      ? await comparePositions(now.dialect, now.compilation, place.phase, spec.phase, { bookkeeping })
      : compare(now.dialect, before.phase, now.phase, { acrossRuns: true, bookkeeping });
  return new ShownGraph(now, { before, overlay: overlay(difference) });
}

/** Two panes, each with what it shows and what it is about to show. */
const KEPT = 4;
const recent = new Map<string, Promise<ShownGraph>>();

export function shownGraphOf(spec: GraphRef): Promise<ShownGraph> {
  const key = JSON.stringify([spec.compilation, spec.phase, spec.comparison, spec.stamp]);
  const stage = recent.get(key) ?? setStage(spec);
  recent.delete(key);
  recent.set(key, stage);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  stage.catch(() => recent.delete(key));
  return stage;
}
