import * as v from 'valibot';
import { FILTERS } from '../diagram/catalogue.ts';
import { FOLD_KINDS } from '../model/folding.ts';

/** What a tab shows, as plain data: it is stored, put in links and sent to the reader. */

/**
 * A compilation's place in its file, after the file's place if that is not the first: `3`, `2.3`. Unlike a position it
 * stays the same as other compilations arrive, but it says nothing about another run.
 */
export type CompilationKey = string;

/** The place of the compilation's file among the open ones, from 0. */
export function fileIndexOf(key: CompilationKey): number {
  return key.includes('.') ? Number.parseInt(key) - 1 : 0;
}

export function keyInFile(key: CompilationKey, slot: number): CompilationKey {
  return (slot === 0 ? '' : `${slot + 1}.`) + key.slice(key.indexOf('.') + 1);
}

const Key = v.pipe(v.string(), v.regex(/^\d+(\.\d+)?$/));
const Position = v.pipe(v.number(), v.integer(), v.minValue(1));
const Finite = v.pipe(v.number(), v.finite());

/** A node is named in the phase where the user chose it, and followed from there to the phase on view. */
const NodeRefSchema = v.object({ compilation: Key, phase: Position, id: v.string() });
const Refs = v.array(NodeRefSchema);

const ComparisonSchema = v.object({
  /** Null for the tab's own compilation. */
  compilation: v.nullable(Key),
  /** Null for the phase before the one on view, or in another compilation the one that is aligned with it. */
  phase: v.nullable(Position),
  sideBySide: v.boolean(),
  onlyChanges: v.boolean(),
  bookkeeping: v.boolean(),
});

export const TabStateSchema = v.object({
  compilation: Key,
  phase: Position,
  comparison: v.nullable(ComparisonSchema),
  view: v.picklist(['sea', 'blocks', 'cfg']),
  raw: v.boolean(),
  engine: v.nullable(v.picklist(['layered', 'elk'])),
  template: v.string(),
  /** Built-in filters by id and scripts as `script:ID`, in the order in which they run. */
  filters: v.array(v.object({ id: v.string(), on: v.boolean() })),
  selection: Refs,
  /** The extracted nodes, or null for all. */
  only: v.nullable(Refs),
  hidden: Refs,
  /** Shown whatever would hide them, because the user went to them. */
  revealed: Refs,
  /** How far the user has dragged nodes. */
  moves: v.array(v.object({ node: NodeRefSchema, x: Finite, y: Finite })),
  /** What the graph is folded by. Null leaves that to the size of each phase. */
  folds: v.optional(v.nullable(v.array(v.picklist(FOLD_KINDS))), null),
  /** The groups that the user has opened or closed, each by its tag and its anchor node. A later entry wins. */
  groups: v.optional(v.array(v.object({ tag: v.string(), node: NodeRefSchema, open: v.boolean() })), []),
});

export const MarkSchema = v.object({
  node: NodeRefSchema,
  color: v.optional(v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i))),
  note: v.optional(v.string()),
});

export type NodeRef = v.InferOutput<typeof NodeRefSchema>;
export type Comparison = v.InferOutput<typeof ComparisonSchema>;
export type TabState = v.InferOutput<typeof TabStateSchema>;
export type NodeMark = v.InferOutput<typeof MarkSchema>;
export type PhaseRef = Pick<TabState, 'compilation' | 'phase'>;
export type FilterSwitch = TabState['filters'][number];

export const SCRIPT_PREFIX = 'script:';
export const DEFAULT_FILTERS: FilterSwitch[] = FILTERS.map(({ id, byDefault }) => ({ id, on: byDefault }));
export const WITH_PREVIOUS: Comparison = {
  compilation: null,
  phase: null,
  sideBySide: false,
  onlyChanges: false,
  bookkeeping: false,
};

/** The parts of a view that mean nothing in another compilation. */
export const NOTHING_CHOSEN: Pick<TabState, 'selection' | 'only' | 'hidden' | 'revealed' | 'moves' | 'groups'> = {
  selection: [],
  only: null,
  hidden: [],
  revealed: [],
  moves: [],
  groups: [],
};

export function newTabState({ compilation, phase }: PhaseRef, template: string): TabState {
  return {
    compilation,
    phase,
    comparison: null,
    view: 'sea',
    raw: false,
    engine: null,
    template,
    filters: DEFAULT_FILTERS,
    folds: null,
    ...NOTHING_CHOSEN,
  };
}

export function refKey({ compilation, phase, id }: NodeRef): string {
  return `${compilation}:${phase}:${id}`;
}

export function samePhase(a: PhaseRef, b: PhaseRef): boolean {
  return a.compilation === b.compilation && a.phase === b.phase;
}

/**
 * A view's switches for exactly the filters that exist now. A built-in filter that is newer than the view has its
 * default place and switch. A script that is newer comes last, and is off.
 */
export function switchesFor(
  filters: readonly FilterSwitch[],
  scripts: readonly { readonly id: string }[],
): FilterSwitch[] {
  const existing = [...FILTERS.map(({ id }) => id), ...scripts.map(({ id }) => SCRIPT_PREFIX + id)];
  const kept = filters.filter(
    ({ id }, i) => existing.includes(id) && filters.findIndex((other) => other.id === id) === i,
  );
  const isNew = (id: string): boolean => !kept.some((known) => known.id === id);
  const withBuiltIns = DEFAULT_FILTERS.reduce(
    (all, one, at) => (isNew(one.id) ? all.toSpliced(at, 0, one) : all),
    kept,
  );
  return [
    ...withBuiltIns,
    ...existing
      .slice(FILTERS.length)
      .filter(isNew)
      .map((id) => ({ id, on: false })),
  ];
}
