import type { StructureRules } from '../../dialect/comparison.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** What the nodes of a phase look like without their numbers, by row. Equal numbers stand for equal looks. */
export interface Features {
  readonly phase: Phase;
  readonly kinds: Int32Array;
  /** All the properties that count in a comparison. */
  readonly labels: Int32Array;
  /** The kind and the Java position. */
  readonly places: Int32Array;
  /** The kind, the type and a projection's number, which instruction selection leaves as they are. */
  readonly types: Int32Array;
  /** How many ancestors it has, which tells a node from its clones. */
  readonly generations: Int32Array;
  /** A constant's value, and undefined for any other node. */
  readonly constants: readonly (string | undefined)[];
}

export type BothFeatures = readonly [before: Features, after: Features];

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

/** For each property that counts and that both phases have, the hashes of its values so far. */
function comparedProperties(rules: StructureRules, before: Phase, after: Phase): Map<string, Map<string, number>> {
  const names = [...before.propertyNames].filter((name) => after.propertyNames.has(name));
  return new Map(
    names.filter((name) => !rules.isBookkeeping(name, before, after, true)).map((name) => [name, new Map()]),
  );
}

export function featuresOf(rules: StructureRules, before: Phase, after: Phase): BothFeatures {
  const numberOf = numbering();
  const compared = comparedProperties(rules, before, after);

  function hashOf(name: string, value: string): number {
    const hashes = compared.get(name);
    if (!hashes) return 0;
    let hash = hashes.get(value);
    if (hash === undefined) {
      const essence = rules.essenceOf(name, value, true);
      hash = essence === undefined ? 0 : mix(mix(1, numberOf(name)), numberOf(essence));
      hashes.set(value, hash);
    }
    return hash;
  }

  function describe(phase: Phase): Features {
    const [kinds, labels, places, types, generations] = Array.from({ length: 5 }, () => new Int32Array(phase.size));
    phase.rows.forEach((row) => {
      kinds[row] = numberOf(rules.kindOf(phase, row));
      generations[row] = rules.generationOf(phase, row);
      places[row] = types[row] = mix(1, kinds[row]);
      phase.forEachProperty(row, (name, value) => {
        const hash = hashOf(name, value);
        labels[row] += hash;
        if (rules.positionProperties.includes(name)) places[row] += hash;
        else if (rules.typeProperties.includes(name)) types[row] += hash;
      });
    });
    const constants = phase.rows.map((row) => rules.constantOf(phase, row));
    return { phase, kinds, labels, places, types, generations, constants };
  }

  return [describe(before), describe(after)];
}

/** A hash of a node's colour, its inputs' colours in order, and its users' colours in any order. */
export function colorWithNeighbours(phase: Phase, colors: Int32Array, row: NodeRow): number {
  let color = colors[row];
  phase.inputs(row).forEach((input) => (color = mix(color, input === null ? 0 : colors[input])));
  const users = phase.uses(row).reduce((sum, { user, index }) => (sum + mix(colors[user], index)) | 0, 0);
  return mix(color, users);
}
