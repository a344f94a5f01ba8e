import type { NodeRow, Phase } from '../../../model/phase.ts';
import { classInType } from '../types.ts';
import { liveInput } from '../values.ts';

/** Where the fields of an object are among the inputs that follow a safepoint's frames. */
export interface FieldRange {
  readonly row: NodeRow;
  readonly first: number;
  readonly count: number;
  /** Whether the node is a merge of objects, whose two fields are the merged pointer and the selector. */
  readonly isMerge: boolean;
}

/** The scalar-replaced objects that a safepoint's inputs from `start` on name. Undefined if one is cut off. */
export function fieldRangesOf(phase: Phase, safepoint: NodeRow, start: number): FieldRange[] | undefined {
  const ranges: FieldRange[] = [];
  const candidates = new Set(phase.inputs(safepoint).slice(start));
  for (const row of candidates) {
    if (row === null || !phase.opcode(row).startsWith('SafePointScalar')) continue;
    const details = phase.property(row, 'dump_spec') ?? '';
    const fields = /fields@\[(\d+)\.\.(-?\d+)\]/.exec(details);
    const merge = /merge_pointer_idx=(\d+)/.exec(details);
    if (fields) {
      ranges.push({ row, first: Number(fields[1]), count: Number(fields[2]) - Number(fields[1]) + 1, isMerge: false });
    } else if (merge) {
      ranges.push({ row, first: Number(merge[1]), count: 2, isMerge: true });
      phase.inputs(row).forEach((_, index) => index > 0 && candidates.add(liveInput(phase, row, index)));
    } else {
      return undefined;
    }
  }
  return ranges;
}

/** Such as `java.util.HashMap$EntryIterator` or `int[3]`. */
export function classNameOf(phase: Phase, object: NodeRow): string | null {
  const type = /(?:Oop:)(.*)/s.exec(phase.property(object, 'dump_spec') ?? '')?.[1];
  return classInType(type ?? phase.property(object, 'bottom_type') ?? '');
}
