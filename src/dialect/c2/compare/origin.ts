import { rowWithIdx } from '../../../model/node-index.ts';
import type { NodeRow } from '../../../model/phase.ts';
import type { Origin } from '../../comparison.ts';
import { keepsNumbering } from './identity.ts';
import { kindOf, spansMatching } from './kind.ts';
import type { Pairing } from '../../../graph/pairing.ts';
import { factOf } from '../node-text/facts.ts';

/** On a constant cloned for a safepoint `old_node_idx` names the user, which is of another kind. */
function originAtMatching({ before, after }: Pairing, row: NodeRow): Origin | undefined {
  const old = rowWithIdx(before, after.property(row, 'old_node_idx'));
  if (old === undefined) return undefined;
  const fits = factOf(after, row, 'idealOpcode') !== undefined || kindOf(before, old) === kindOf(after, row);
  return fits ? { side: 'before', row: old, property: 'old_node_idx' } : undefined;
}

/** An ancestor in brackets is dead. Its `idx` may since have gone to another node, which would still be there. */
function ancestor(pairing: Pairing, entry: string, sameNumbering: boolean): Origin | undefined {
  const idx = /\d+/.exec(entry)?.[0];
  const property = 'debug_orig';
  const living = entry.includes('[') ? undefined : rowWithIdx(pairing.after, idx);
  if (living !== undefined) {
    const old = pairing.backward(living);
    return old === undefined ? { side: 'after', row: living, property } : { side: 'before', row: old, property };
  }
  const old = sameNumbering ? rowWithIdx(pairing.before, idx) : undefined;
  return old !== undefined && pairing.forward(old) === undefined ? { side: 'before', row: old, property } : undefined;
}

/** The nearest ancestor of an added node that either phase shows. */
export function originOf(pairing: Pairing, row: NodeRow): Origin | undefined {
  const { before, after } = pairing;
  if (before.size > 0 && spansMatching(before, after)) return originAtMatching(pairing, row);
  const sameNumbering = keepsNumbering(pairing);
  for (const entry of after.property(row, 'debug_orig')?.split(',') ?? []) {
    const origin = ancestor(pairing, entry, sameNumbering);
    if (origin && (origin.side === 'before' || origin.row !== row)) return origin;
  }
  return undefined;
}
