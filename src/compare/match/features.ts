import type { StructureRules } from '../../dialect/comparison.ts';
import type { PropertyColumn } from '../../model/node-properties.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import { EdgeColumns, NO_ROW } from './edges.ts';
import { estimatedLineage, isLineageRecorded, recordedLineage, type Lineage } from './lineage.ts';

/** What the nodes of a phase look like without their numbers, by row. Equal numbers stand for equal looks. */
export interface NodeFeatures {
  readonly phase: Phase;
  readonly edges: EdgeColumns;
  readonly kinds: Int32Array;
  /** All the properties that count in a comparison. */
  readonly labels: Int32Array;
  /** The kind and the Java position. */
  readonly places: Int32Array;
  /** The kind, the type and a projection's number, which instruction selection leaves as they are. */
  readonly types: Int32Array;
  /** It is worked out when it is first asked for, which it is not for two phases that are the same. */
  readonly lineage: () => Lineage;
  /** A constant's value, and undefined for any other node. */
  readonly constants: readonly (string | undefined)[];
}

export type BothFeatures = readonly [before: NodeFeatures, after: NodeFeatures];

/** By row. */
export type BothHashes = readonly [before: Int32Array, after: Int32Array];

/** Folds a number into a hash. */
export function mix(hash: number, value: number): number {
  const first = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(value + 1, 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 16), 0xc2b2ae35);
  return second ^ (second >>> 13);
}

function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
}

/** Hashes the values of one property. A missing value, and one that says nothing, has the hash 0. */
class ValueHasher {
  readonly #rules: StructureRules;
  readonly #name: string;
  readonly #numberOf: (text: string) => number;
  readonly #seed: number;
  readonly #hashes = new Map<string, number>();

  constructor(rules: StructureRules, name: string, numberOf: (text: string) => number) {
    this.#rules = rules;
    this.#name = name;
    this.#numberOf = numberOf;
    this.#seed = mix(1, numberOf(name));
  }

  /** Adds the hash of each row's value to that row's sum. */
  addTo(sums: Int32Array, column: PropertyColumn): void {
    for (let row = 0; row < sums.length; row++) {
      const value = column[row];
      if (value !== null) sums[row] += this.#hashes.get(value) ?? this.#hashNew(value);
    }
  }

  #hashNew(value: string): number {
    const essence = this.#rules.essenceOf(this.#name, value, true);
    const hash = essence === undefined ? 0 : mix(this.#seed, this.#numberOf(essence));
    this.#hashes.set(value, hash);
    return hash;
  }
}

export function featuresOf(rules: StructureRules, before: Phase, after: Phase): BothFeatures {
  const numberOf = numbering();
  const isRecorded = isLineageRecorded(rules, before, after);
  const names = [...before.propertyNames].filter(
    (name) => after.propertyNames.has(name) && !rules.isBookkeeping(name, before, after, true),
  );
  const hashers = names.map((name) => new ValueHasher(rules, name, numberOf));

  function describe(phase: Phase): NodeFeatures {
    const columns = phase.columnsOf(names);
    const kinds = new Int32Array(phase.rows.map((row) => numberOf(rules.kindOf(phase, row))));
    const labels = new Int32Array(phase.size);
    const places = kinds.map((kind) => mix(1, kind));
    const types = places.slice();
    names.forEach((name, which) => {
      hashers[which].addTo(labels, columns[which]);
      if (rules.positionProperties.includes(name)) hashers[which].addTo(places, columns[which]);
      if (rules.typeProperties.includes(name)) hashers[which].addTo(types, columns[which]);
    });
    const constants = phase.rows.map((row) => rules.constantOf(phase, row));
    let known: Lineage | undefined;
    const lineage = (): Lineage =>
      (known ??= isRecorded ? recordedLineage(rules, phase) : estimatedLineage(rules, phase, places));
    return { phase, edges: new EdgeColumns(rules, phase), kinds, labels, places, types, lineage, constants };
  }

  return [describe(before), describe(after)];
}

/** A hash of a node's colour, its inputs' colours in order, and its users' colours in any order. */
export function colorWithNeighbours(edges: EdgeColumns, colors: Int32Array, row: number): number {
  const { inputStarts, inputs, useStarts, users, useIndexes } = edges;
  let color = colors[row];
  for (let at = inputStarts[row]; at < inputStarts[row + 1]; at++) {
    color = mix(color, inputs[at] === NO_ROW ? 0 : colors[inputs[at]]);
  }
  let sum = 0;
  for (let at = useStarts[row]; at < useStarts[row + 1]; at++) sum = (sum + mix(colors[users[at]], useIndexes[at])) | 0;
  return mix(color, sum);
}

/** A constant is its value, as long as both phases spell values alike. */
export function areOtherConstants(before: NodeFeatures, old: number, after: NodeFeatures, now: number): boolean {
  const value = before.constants[old];
  if (value === undefined || value === after.constants[now]) return false;
  return before.phase.opcode(old as NodeRow) === after.phase.opcode(now as NodeRow);
}
