import { isFragment, isNodeText } from '../../../model/node-text.ts';
import { perPhase, type NodeRow, type Phase } from '../../../model/phase.ts';
import { hasMachineNodes, kindOf, spansMatching } from './kind.ts';
import { Pairing, uniquePairs, type RowPair } from '../../../graph/pairing.ts';
import { completeByStructure, growFromPairs } from '../../../compare/match/structure.ts';
import { pairByNumbers } from '../node-text/comparison.ts';
import { structure } from './structure.ts';

/** No compilation makes this many nodes, and no heap starts this low. */
const LOWEST_ADDRESS = 2 ** 24;

/** After a renumbering few nodes agree by chance, and without one nearly all do. */
const AGREEING_SHARE = 0.8;

/** An id is a serial number from JDK 17 on, the `idx` in JDK 11, and the node's address before that. */
export const idScheme = perPhase((phase): 'serial' | 'idx' | 'address' => {
  if (phase.rows.every((row) => phase.ids[row] === phase.property(row, 'idx'))) return 'idx';
  return phase.ids.every((id) => Number(id) >= LOWEST_ADDRESS) ? 'address' : 'serial';
});

// Serial numbers can equal the idx in an early phase, so one phase in which they differ settles it.
function haveSerialIds({ before, after }: Pairing): boolean {
  return idScheme(before) === 'serial' || idScheme(after) === 'serial';
}

function haveDebugIdx({ before, after }: Pairing): boolean {
  return before.propertyNames.has('debug_idx') && after.propertyNames.has('debug_idx');
}

function addAll(pairing: Pairing, pairs: readonly RowPair[]): void {
  for (const [old, now] of pairs) pairing.add(old, now);
}

function withSameId({ before, after }: Pairing): RowPair[] {
  const pairs: RowPair[] = [];
  for (const old of before.rows) {
    const now = after.rowOf(before.ids[old]);
    if (now !== undefined) pairs.push([old, now]);
  }
  return pairs;
}

function withSameValue(pairing: Pairing, oldName: string, newName = oldName): RowPair[] {
  const { before, after } = pairing;
  return uniquePairs(
    pairing,
    (row) => before.property(row, oldName),
    (row) => after.property(row, newName),
  );
}

/** The pairs that pass a test, or null if so many fail that the rest may have passed by chance. */
function ifMostAgree(pairs: readonly RowPair[], agrees: (pair: RowPair) => boolean): RowPair[] | null {
  const agreeing = pairs.filter(agrees);
  return agreeing.length >= Math.floor(AGREEING_SHARE * pairs.length) ? agreeing : null;
}

function sameKind({ before, after }: Pairing): (pair: RowPair) => boolean {
  return ([old, now]) => kindOf(before, old) === kindOf(after, now);
}

function sameIdx({ before, after }: Pairing): (pair: RowPair) => boolean {
  return ([old, now]) => before.property(old, 'idx') === after.property(now, 'idx');
}

/** Whether an `idx` names the same node in both phases. */
export function keepsNumbering(pairing: Pairing): boolean {
  return !spansMatching(pairing.before, pairing.after) && pairing.pairs().every(sameIdx(pairing));
}

/** The pairs of two phases of one run that are certain, however far apart the phases are. */
export function pairByIdentity(before: Phase, after: Phase): Pairing {
  const pairing = new Pairing(before, after);
  if (haveSerialIds(pairing)) addAll(pairing, withSameId(pairing));
  else if (haveDebugIdx(pairing)) addAll(pairing, withSameValue(pairing, 'debug_idx').filter(sameKind(pairing)));
  return pairing;
}

/** Whether a node that `pairByIdentity` left alone is certain to be in only one of the phases. */
export function isConclusive(pairing: Pairing): boolean {
  return haveSerialIds(pairing);
}

/** `old_node_idx` holds only if no renumbering came between, and on a cloned constant it names the user. */
function pairAcrossMatching(pairing: Pairing): void {
  const { before, after } = pairing;
  const idealIdx = (phase: Phase): string => (hasMachineNodes(phase) ? 'old_node_idx' : 'idx');
  const keyOf = (phase: Phase) => (row: NodeRow) => {
    const idx = phase.property(row, idealIdx(phase));
    return idx && `${idx} ${kindOf(phase, row)}`;
  };
  const named = withSameValue(pairing, idealIdx(before), idealIdx(after));
  if (named.length === 0 || !ifMostAgree(named, sameKind(pairing))) return completeByStructure(structure, pairing);
  addAll(pairing, uniquePairs(pairing, keyOf(before), keyOf(after)));
  growFromPairs(structure, pairing);
}

/** The short form of a branch is a new node that takes over the long form's `idx`. */
function pairShortenedBranches(pairing: Pairing): void {
  const { before, after } = pairing;
  if (!hasMachineNodes(before)) return;
  const alike = withSameValue(pairing, 'idx').filter(sameKind(pairing));
  addAll(
    pairing,
    alike.filter(([old, now]) => before.opcode(old) !== after.opcode(now)),
  );
}

function pairByReusableIds(pairing: Pairing): void {
  const alike = ifMostAgree(withSameId(pairing), sameKind(pairing));
  if (!alike) return completeByStructure(structure, pairing);
  // A reused address has a new idx, unless every node has one.
  addAll(pairing, ifMostAgree(alike, sameIdx(pairing)) ?? alike);
}

function pairNodeText(before: Phase, after: Phase): Pairing {
  const numbered = pairByNumbers(before, after);
  const pairing = numbered ?? new Pairing(before, after);
  // Between fragments, two nodes that merely look alike are more likely different parts of the graph.
  if (!numbered || (!isFragment(before) && !isFragment(after))) completeByStructure(structure, pairing);
  return pairing;
}

/** Pairs the nodes of two phases of one run, by the best evidence that their producer gives. */
export function pairWithinRun(before: Phase, after: Phase): Pairing {
  if (isNodeText(before) || isNodeText(after)) return pairNodeText(before, after);
  const pairing = pairByIdentity(before, after);
  if (isConclusive(pairing)) return pairing;
  if (spansMatching(before, after)) pairAcrossMatching(pairing);
  else if (haveDebugIdx(pairing)) pairShortenedBranches(pairing);
  else pairByReusableIds(pairing);
  return pairing;
}
