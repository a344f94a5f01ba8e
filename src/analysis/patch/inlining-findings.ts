import { withoutPackage } from '../../dialect/method-names.ts';
import { pathOf } from '../../dialect/positions.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { Method } from '../../model/dump.ts';
import type { NodeRow } from '../../model/phase.ts';
import { count } from '../../model/text.ts';
import { inlinedInto } from '../summary/figures.ts';
import { nodesIn, type RunFigures, type Finding } from './finding.ts';

/**
 * The methods that one run inlines at more calls than the other. Calls are not told apart by their bytecode index,
 * which a patch to the Java code moves.
 */
export function inliningFindings(before: RunFigures, after: RunFigures): Finding[] {
  if (!before.method || !after.method) return [];
  const nameOf = ({ shortName }: Method): string => before.dialect.comparison.withoutRunDependence(shortName.trim());
  const [old, now] = [before.method, after.method].map((root) => groupBy(inlinedInto(root), nameOf));
  const callsOf = (name: string): number[] => [old, now].map((sites) => sites.get(name)?.length ?? 0);
  const changed = [...new Set([...old.keys(), ...now.keys()])].filter(
    (name) => old.get(name)?.length !== now.get(name)?.length,
  );
  if (changed.length === 0) return [];

  // A method that came or went takes its callees with it, and only the outermost is worth a line.
  const carried = new Map<string, number>();
  for (const [sites, others, sign] of [
    [old, now, -1],
    [now, old, 1],
  ] as const) {
    const lone = [...sites].flatMap(([name, methods]) => (others.has(name) ? [] : methods));
    for (const callee of new Set(lone.flatMap(inlinedInto))) {
      carried.set(nameOf(callee), (carried.get(nameOf(callee)) ?? 0) + sign);
    }
  }
  const code = new Map([before, after].map((version) => [version, codeByMethod(version, nameOf)]));
  return changed.flatMap((name) => {
    const [was, is] = callsOf(name);
    if (is - was === carried.get(name)) return [];
    const title = withoutPackage(name).replace('::', '.');
    const callees = (old.get(name) ?? now.get(name) ?? []).flatMap(inlinedInto).length;
    const within = callees > 0 ? `, with ${count(callees, 'callee')}` : '';
    const message =
      was > 0 && is > 0
        ? `inlines ${title} at ${was} → ${is} calls`
        : `${is === 0 ? 'no longer' : 'now'} inlines ${title}${within}`;
    const nodes = nodesIn(before, after, (version) => code.get(version)?.get(name) ?? callsTo(version, name));
    return { kind: 'inlining', before: was, after: is, message, nodes };
  });
}

/** By the name of an inlined method, its nodes and those of its callees. */
function codeByMethod(
  { dialect, phase, method }: RunFigures,
  nameOf: (method: Method) => string,
): Map<string, NodeRow[]> {
  const code = new Map<string, NodeRow[]>();
  for (const row of phase.rows) {
    const steps = method ? pathOf(dialect.positions, method, phase, row).slice(1) : [];
    for (const name of new Set(steps.map((step) => nameOf(step.method)))) {
      if (!code.has(name)) code.set(name, []);
      code.get(name)?.push(row);
    }
  }
  return code;
}

function callsTo({ dialect, phase }: RunFigures, name: string): NodeRow[] {
  return phase.rows.filter(
    (row) => withoutPackage(dialect.classes.calleeOf(phase, row) ?? '') === withoutPackage(name),
  );
}
