import { pairByStructure } from '../../compare/match/structure.ts';
import { Pairing } from '../../graph/pairing.ts';
import { resolvedEdgesOf } from '../../graph/resolved-edges.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import type { ComparisonRules, StructureRules } from '../comparison.ts';
import { ownerOf } from './control.ts';
import { isConstant, isFixed, isIr, kindsOf } from './kinds.ts';
import { loopsOf } from './loops.ts';
import { edgeInto, inputsOn, isSuccessorEdge, portOf } from './ports.ts';

/** These change without the program changing. A label only repeats other properties and the ids of inputs. */
const BOOKKEEPING = new Set([
  ...['idx', 'id', 'label', 'class', 'nodeToBlock', 'node-to-block', 'relativeFrequency', 'probability'],
  ...['nodeCostSize', 'nodeCostCycles', 'nodeCreationPosition', 'nodeInsertionPosition', 'uniqueId', 'objectId'],
  ...['localLoopFrequency', 'localLoopFrequencySource', 'nextEndIndex'],
]);

/** These come from the interpreter's profile, which no two runs share. */
const PROFILED = new Set([
  'profileData',
  'profile',
  'loopOrigFrequency',
  'shortCircuitProbability',
  'trueSuccessorProbability',
]);

const RUN_DEPENDENT = new RegExp(
  [
    // The compile id before a compilation's name.
    /^\d+:(?=\D)/,
    // An identity hash code or an address.
    /(?<=\w)@[\da-f]{5,16}\b|0x[\da-f]{9,16}\b/,
    // Packages that moved in GraalVM 24.
    /\b(?:org\.graalvm\.compiler|jdk\.graal\.compiler)\./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

function withoutRunDependence(text: string): string {
  return text.replace(RUN_DEPENDENT, '');
}

function valueOf(phase: Phase, row: NodeRow): string | undefined {
  return isConstant(phase, row) ? withoutRunDependence(phase.property(row, 'value') ?? '') : undefined;
}

const structure: StructureRules = {
  kindOf: (phase, row) => phase.opcode(row),
  constantOf: valueOf,
  generationOf: () => 0,
  recordsGenerations: () => false,
  loopsOf,
  copiedBy: () => undefined,
  isMerge: (phase, row) => /(Phi|Merge|LoopBegin)$/.test(phase.opcode(row)),
  isRoot: () => false,
  positionProperties: ['nodeSourcePosition'],
  typeProperties: ['stamp'],
  isBookkeeping: (name, before, after, acrossRuns) =>
    BOOKKEEPING.has(name) ||
    // An allocation lists the ids of its fields' values.
    name.startsWith('object(') ||
    (acrossRuns && (PROFILED.has(name) || !before.propertyNames.has(name) || !after.propertyNames.has(name))),
  essenceOf: (_, value, acrossRuns) => (acrossRuns && value !== undefined ? withoutRunDependence(value) : value),
};

/**
 * Whether two phases show one graph, whose ids are stable. Call trees, ASTs and the graphs of callees may sit among a
 * method's phases, and each numbers its nodes from 0.
 */
function showOneGraph(before: Phase, after: Phase): boolean {
  if (before === after) return true;
  const same = (name: string): boolean => before.ownProperties.get(name) === after.ownProperties.get(name);
  // The ASTs in one group are those of different functions, and have no `graph` property that would say so.
  const keepsIds = (phase: Phase): boolean => isIr(phase) || phase.ownProperties.has('graph');
  return keepsIds(before) && isIr(before) === isIr(after) && same('nestedGraph') && same('graph');
}

function pairByIdentity(before: Phase, after: Phase): Pairing {
  const pairing = new Pairing(before, after);
  if (!showOneGraph(before, after)) return pairing;
  for (const old of before.rows) {
    const now = after.rowOf(before.ids[old]);
    if (now !== undefined && before.opcode(old) === after.opcode(now)) pairing.add(old, now);
  }
  return pairing;
}

/** A tree has no node in common with IR. */
function isConclusive({ before, after }: Pairing): boolean {
  return showOneGraph(before, after) || isIr(before) !== isIr(after);
}

function pairWithinRun(before: Phase, after: Phase): Pairing {
  const pairing = pairByIdentity(before, after);
  return isConclusive(pairing) ? pairing : pairByStructure(structure, before, after);
}

/** Inputs correspond by their port. Taking a path out of a merge shifts its other ends, and the values of its phis. */
function correspondingInputs({ before, after }: Pairing, old: NodeRow, now: NodeRow): (NodeRow | null)[] {
  const byLabel = new Map(
    resolvedEdgesOf(after).incoming[now].map(({ edge, from }) => [edge.attributes?.get('label'), from]),
  );
  const list = kindsOf(before)[old] === 'merge' ? 'ends' : ownerOf(before, old) === null ? undefined : 'values';
  const shifted = list !== undefined && inputsOn(before, old, list).length !== inputsOn(after, now, list).length;
  return before.inputs(old).map((_, index) => {
    const edge = edgeInto(before, old, index);
    if (!edge || (shifted && portOf(edge).name === list)) return null;
    // What replaces a load or a call is what gives its value now, wherever control comes from.
    if (isSuccessorEdge(edge) && givesValue(before, before.rowOf(edge.from) ?? old)) return null;
    return byLabel.get(edge.attributes?.get('label')) ?? null;
  });
}

function givesValue(phase: Phase, row: NodeRow): boolean {
  return resolvedEdgesOf(phase).outgoing[row].some(({ edge }) => portOf(edge).type === 'Value');
}

function canReplace(pairing: Pairing, old: NodeRow, now: NodeRow): boolean {
  const { before, after } = pairing;
  // A constant goes when it is no longer used. Only a copy of it can take its place.
  if (isConstant(before, old)) return valueOf(before, old) === valueOf(after, now);
  // When a step is taken out of the control flow, the one before it leads on, but does not replace it.
  return !(pairing.backward(now) !== undefined && isFixed(before, old) && !givesValue(before, old));
}

export const comparison: ComparisonRules = {
  ...structure,
  pairByIdentity,
  isConclusive,
  pairWithinRun,
  reusesIds: () => false,
  serialNumberOf: () => undefined,
  correspondingInputs,
  canReplace,
  // Graal does not record which node another was made from.
  originOf: () => undefined,
  withoutRunDependence,
  titleKey: (title) => title,
};
