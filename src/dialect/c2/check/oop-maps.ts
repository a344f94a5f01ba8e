import type { NodeRow, Phase } from '../../../model/phase.ts';
import type { MapEntry } from '../../back-end.ts';
import { labelOf } from '../label.ts';
import { debugInputsOf } from '../oopmaps/debug-inputs.ts';
import { parseOopMap } from '../oopmaps/parse.ts';
import { placeOf, registerOf, processorOf } from '../registers.ts';
import { argumentCountOf } from '../state/state-inputs.ts';
import { isOop } from '../values.ts';
import type { C2Problem } from './problem.ts';

export function* faultyOopMaps(phase: Phase): Iterable<C2Problem> {
  for (const row of phase.rows) {
    const text = phase.property(row, 'oopmap');
    if (!text) continue;
    const { entries } = parseOopMap(text);
    yield* oopsNotInMap(phase, row, entries);
    yield* basesNotInMap(phase, row, entries);
  }
}

function* oopsNotInMap(phase: Phase, safepoint: NodeRow, entries: readonly MapEntry[]): Iterable<C2Problem> {
  // Without the register names, or without the number of arguments, what the map should hold is unknown.
  if (processorOf(phase) === undefined || argumentCountOf(phase, safepoint) === undefined) return;
  const accountedFor = new Set(entries.map(({ location }) => placeOf(phase, location)));
  for (const { index, row } of debugInputsOf(phase, safepoint)) {
    const register = isOop(phase, row) ? registerOf(phase, row) : undefined;
    if (register === undefined || accountedFor.has(placeOf(phase, register))) continue;
    accountedFor.add(placeOf(phase, register));
    const message = `OOP map lacks ${register}, which holds the oop of debug input ${index}, ${labelOf(phase, row)}`;
    yield { node: phase.ids[safepoint], rule: 'oop-not-in-map', message, part: register };
  }
}

function* basesNotInMap(phase: Phase, safepoint: NodeRow, entries: readonly MapEntry[]): Iterable<C2Problem> {
  const oops = new Set(entries.filter(({ kind }) => kind !== 'derived').map(({ location }) => location));
  for (const { location, base } of entries) {
    if (base === null || oops.has(base)) continue;
    const message = `OOP map lacks ${base}, the base of the derived pointer in ${location}`;
    yield { node: phase.ids[safepoint], rule: 'base-not-in-map', message, part: location };
  }
}
