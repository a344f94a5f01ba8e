import type { Dialect } from '../dialect/dialect.ts';
import { isStub } from '../model/node-text.ts';
import type { NodeId, NodeRow, Phase } from '../model/phase.ts';
import type { Pairing, RowPair } from '../graph/pairing.ts';
import { hasIncompleteSide, type CompareOptions, type Difference } from './difference.ts';

/** A value is null where the node lacks the property. */
export interface PropertyChange {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
  /** Whether the change says nothing about the program. Across runs, that includes another address. */
  readonly bookkeeping: boolean;
}

/** Each id belongs to its own phase, and is null for a gap. */
export interface InputChange {
  readonly index: number;
  readonly before: NodeId | null;
  readonly after: NodeId | null;
}

export interface NodeChanges {
  readonly properties: readonly PropertyChange[];
  readonly inputs: readonly InputChange[];
}

/** Whether both phases tell a node's inputs and properties. Of a stub only the number is known, so it never changes. */
export function isHeldByBoth({ before, after }: Pairing, old: NodeRow, now: NodeRow): boolean {
  return !isStub(before, old) && !isStub(after, now);
}

/** Whether an input or a property is absent from an incomplete phase, where it may only have been cut off. */
function mayBeCutOff({ before, after }: Pairing, was: unknown, is: unknown): boolean {
  return (before.incomplete && (was ?? null) === null) || (after.incomplete && (is ?? null) === null);
}

/** The names of the properties whose values differ. */
function differingProperties(pairing: Pairing, old: NodeRow, now: NodeRow): string[] {
  const { before, after } = pairing;
  const names = new Set<string>();
  after.forEachProperty(now, (name, value) => value === before.property(old, name) || names.add(name));
  before.forEachProperty(old, (name) => after.property(now, name) !== undefined || names.add(name));
  return [...names].filter((name) => !mayBeCutOff(pairing, before.property(old, name), after.property(now, name)));
}

/** A phase with the properties that are compared. */
export function comparedForm({ comparison }: Dialect, phase: Phase, { acrossVersions }: CompareOptions): Phase {
  return (acrossVersions && comparison.versions?.inCommonTerms(phase)) || phase;
}

function matters(
  dialect: Dialect,
  pairing: Pairing,
  [old, now]: RowPair,
  name: string,
  options: CompareOptions,
): boolean {
  const { comparison } = dialect;
  const { before, after } = pairing;
  const { acrossRuns = false } = options;
  if (comparison.isBookkeeping(name, before, after, acrossRuns)) return false;
  const essenceIn = (phase: Phase, row: NodeRow): string | undefined =>
    comparison.essenceOf(name, comparedForm(dialect, phase, options).property(row, name), acrossRuns);
  return essenceIn(before, old) !== essenceIn(after, now);
}

/** Gives the test of whether a pair of nodes differs in a property that counts. The others are not even decoded. */
export function changeTestOf(
  dialect: Dialect,
  pairing: Pairing,
  options: CompareOptions,
): (old: NodeRow, now: NodeRow) => boolean {
  const { before, after } = pairing;
  const { bookkeeping = false, acrossRuns = false } = options;
  const names = [...new Set([...before.propertyNames, ...after.propertyNames])].filter(
    (name) => bookkeeping || !dialect.comparison.isBookkeeping(name, before, after, acrossRuns),
  );
  const olds = before.columnsOf(names);
  const news = after.columnsOf(names);
  return (old, now) => {
    for (let which = 0; which < names.length; which++) {
      const was = olds[which][old];
      const is = news[which][now];
      if (was === is || mayBeCutOff(pairing, was, is)) continue;
      if (bookkeeping || matters(dialect, pairing, [old, now], names[which], options)) return true;
    }
    return false;
  };
}

export function propertyChanges(
  dialect: Dialect,
  pairing: Pairing,
  old: NodeRow,
  now: NodeRow,
  acrossRuns: boolean,
  acrossVersions = false,
): PropertyChange[] {
  if (!isHeldByBoth(pairing, old, now)) return [];
  return differingProperties(pairing, old, now).map((name) => ({
    name,
    before: pairing.before.property(old, name) ?? null,
    after: pairing.after.property(now, name) ?? null,
    bookkeeping: !matters(dialect, pairing, [old, now], name, { acrossRuns, acrossVersions }),
  }));
}

export function isRewired(pairing: Pairing, old: NodeRow, now: NodeRow): boolean {
  if (hasIncompleteSide(pairing)) return inputChanges(pairing, old, now).length > 0;
  const oldInputs = pairing.before.inputs(old);
  const newInputs = pairing.after.inputs(now);
  return (
    oldInputs.length !== newInputs.length || oldInputs.some((input, index) => !pairing.same(input, newInputs[index]))
  );
}

export function inputChanges(pairing: Pairing, old: NodeRow, now: NodeRow): InputChange[] {
  if (!isHeldByBoth(pairing, old, now)) return [];
  const { before, after } = pairing;
  const oldInputs = before.inputs(old);
  const newInputs = after.inputs(now);
  const changes: InputChange[] = [];
  for (let index = 0; index < Math.max(oldInputs.length, newInputs.length); index++) {
    const was = oldInputs[index] ?? null;
    const is = newInputs[index] ?? null;
    if (pairing.same(was, is) || mayBeCutOff(pairing, was, is)) continue;
    changes.push({ index, before: was === null ? null : before.ids[was], after: is === null ? null : after.ids[is] });
  }
  return changes;
}

/** All that differs in one node, given by its id in `after`. Nothing does in a node that only one phase has. */
export function changesOf({ dialect, pairing, acrossRuns, acrossVersions }: Difference, id: NodeId): NodeChanges {
  const now = pairing.after.rowOf(id);
  const old = now === undefined ? undefined : pairing.backward(now);
  if (old === undefined || now === undefined) return { properties: [], inputs: [] };
  return {
    properties: propertyChanges(dialect, pairing, old, now, acrossRuns, acrossVersions),
    inputs: inputChanges(pairing, old, now),
  };
}
