import type { StructureRules } from '../../dialect/comparison.ts';
import type { Phase, NodeRow } from '../../model/phase.ts';
import { improveByExchange } from './exchange.ts';
import {
  colorWithNeighbours,
  featuresOf,
  mix,
  type BothFeatures,
  type BothHashes,
  type NodeFeatures,
} from './features.ts';
import { Growth } from './growth.ts';
import { findIsomorphism } from './isomorphism.ts';
import { isLineageRecorded } from './lineage.ts';
import { Pairing, uniquePairs, type RowPair } from '../../graph/pairing.ts';

const WIDEST_RADIUS = 3;

/** A node with more users than this touches so much of the graph that some change is always next to it. */
const MOST_USERS = 12;

function hashNeighbourhoods({ phase, edges, labels, constants }: NodeFeatures): Int32Array[] {
  const spreading = phase.rows.filter((row) => edges.useCountOf(row) <= MOST_USERS && constants[row] === undefined);
  const radii: Int32Array[] = [];
  for (let inner = labels; radii.length < WIDEST_RADIUS; inner = radii[radii.length - 1]) {
    const outer = inner.slice();
    for (const row of spreading) outer[row] = colorWithNeighbours(edges, inner, row);
    radii.push(outer);
  }
  return radii;
}

/** For each radius from 1 up. */
function neighbourhoodsOf(features: BothFeatures): BothHashes[] {
  const [before, after] = features.map(hashNeighbourhoods);
  return before.map((hashes, radius) => [hashes, after[radius]]);
}

/** Loop optimizations clone whole neighbourhoods, and then only the lineage tells which is the original. */
function withLineage(hashes: BothHashes, features: BothFeatures): BothHashes {
  const [before, after] = features.map(({ lineage }, side) =>
    lineage().reduce((mixed, column) => mixed.map((hash, row) => mix(hash, column[row])), hashes[side]),
  );
  return [before, after];
}

function anchor(pairing: Pairing, [before, after]: BothHashes, skip?: (row: NodeRow) => boolean): RowPair[] {
  const pairs = uniquePairs(
    pairing,
    (row) => (skip?.(row) ? undefined : before[row]),
    (row) => after[row],
  );
  return pairs.filter(([old, now]) => pairing.add(old, now));
}

/** Anchors the nodes that are unmistakable and grows from them; then does so again on weaker evidence. */
function approximate(pairing: Pairing, features: BothFeatures): void {
  const [before, after] = features;
  const neighbourhoods = neighbourhoodsOf(features);
  const labels = [before.labels, after.labels] as const;
  const growth = new Growth(pairing, features, neighbourhoods);
  anchor(pairing, labels);
  for (const hashes of [labels, ...neighbourhoods].reverse()) anchor(pairing, withLineage(hashes, features));
  growth.spreadFrom(pairing.pairs());
  for (const hashes of [neighbourhoods[0], labels]) growth.spreadFrom(anchor(pairing, hashes));
  // Two constants that share only their place are different values.
  growth.spreadFrom(anchor(pairing, [before.places, after.places], (row) => before.constants[row] !== undefined));
}

/** Pairs the nodes of two phases by their edges and properties. No id, `idx` or order of nodes is evidence. */
export function pairByStructure(rules: StructureRules, before: Phase, after: Phase): Pairing {
  const features = featuresOf(rules, before, after);
  const same = findIsomorphism(features);
  if (same) return same;
  const pairing = new Pairing(before, after);
  approximate(pairing, features);
  // Exchanges mend the confusion of a node with its clones, which a recorded lineage prevents.
  return isLineageRecorded(rules, before, after) ? pairing : improveByExchange(rules, features, pairing);
}

/** Adds to a pairing what structure alone suggests. */
export function completeByStructure(rules: StructureRules, pairing: Pairing): void {
  for (const [old, now] of pairByStructure(rules, pairing.before, pairing.after).pairs()) pairing.add(old, now);
}

/** Adds the pairs that follow from the present ones along edges. */
export function growFromPairs(rules: StructureRules, pairing: Pairing): void {
  new Growth(pairing, featuresOf(rules, pairing.before, pairing.after), []).spreadFrom(pairing.pairs());
}
