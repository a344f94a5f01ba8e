import type { CodePlace, MethodRow } from '../../src/analysis/code.ts';
import type { MethodProfile } from '../../src/analysis/profile/code-samples.ts';

/** A row of the inlining tree: an inlined method, or a call that was not inlined. */
export interface InliningRow extends Pick<MethodRow, 'name' | 'shortName' | 'bci' | 'depth'> {
  /** The method itself, or the call in its caller. */
  readonly place: CodePlace;
  readonly samples?: number;
  /** Why the call was not inlined. */
  readonly refusal?: string;
}

/** Puts the calls that were not inlined among a method's inlined callees, in the order of their bytecodes. */
export function inliningRows(methods: readonly MethodRow[], profiles: readonly MethodProfile[]): InliningRow[] {
  const rows: InliningRow[] = [];
  /** The calls that are still to be listed, the next one last. */
  const waiting: InliningRow[] = [];
  methods.forEach((row, method) => {
    const comesBefore = ({ depth, bci }: InliningRow): boolean =>
      depth > row.depth || (depth === row.depth && bci < row.bci);
    while (waiting.length > 0 && comesBefore(waiting[waiting.length - 1])) rows.push(...waiting.splice(-1));
    rows.push({ ...row, place: { method }, samples: profiles.at(method)?.samples });
    for (const { bci, callee, reason } of profiles.at(method)?.notInlined.toReversed() ?? []) {
      waiting.push({
        name: callee,
        shortName: callee,
        bci,
        depth: row.depth + 1,
        place: { method, bci },
        refusal: reason,
      });
    }
  });
  return [...rows, ...waiting.reverse()];
}

export function hottestFirst<Item>(items: readonly Item[], samplesOf: (item: Item) => number | undefined): Item[] {
  return items.toSorted((a, b) => (samplesOf(b) ?? 0) - (samplesOf(a) ?? 0));
}
