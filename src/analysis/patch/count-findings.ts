import { COUNT_NAMES, nodesBehind, type CountKey } from '../summary/figures.ts';
import { NO_NODES, nodesIn, type RunFigures, type Finding } from './finding.ts';

/** How a count changed, in the whole phase or else only inside loops. */
export function countFindings(before: RunFigures, after: RunFigures, key: CountKey): Finding[] {
  const changeIn = (part: 'counts' | 'inLoops'): { before: number; after: number } | null => {
    const old = before[part][key];
    const now = after[part][key];
    return old === null || now === null || old === now ? null : { before: old, after: now };
  };
  const whole = changeIn('counts');
  // How many loops are nested says little beside the findings about each loop, and positions differ between JDKs.
  const inside = ['loops', 'vectorizedLoops', 'inlinedMethods'].includes(key) ? null : changeIn('inLoops');
  const change = whole ?? inside;
  if (!change) return [];
  const nodes =
    key === 'nodes' && whole
      ? NO_NODES
      : nodesIn(before, after, ({ dialect, phase }) => nodesBehind(dialect, phase, { key, inLoops: !whole }));
  const parts = [
    whole && `${whole.before} → ${whole.after}`,
    inside && `in loops ${inside.before} → ${inside.after}`,
  ].filter(Boolean);
  const message = `${COUNT_NAMES[key]} ${parts.join(', ')}`;
  return [{ kind: whole ? key : `inLoops.${key}`, ...change, message, nodes }];
}

/** The reasons of which one run has more traps than the other. */
export function trapFindings(before: RunFigures, after: RunFigures): Finding[] {
  const [old, now] = [before, after].map(({ trapReasons }) => new Map(Object.entries(trapReasons)));
  const reasons = [...new Set([...old.keys(), ...now.keys()])].filter((reason) => old.get(reason) !== now.get(reason));
  if (reasons.length === 0) return [];
  const changes = reasons.map((reason) => `${reason} ${old.get(reason) ?? 0} → ${now.get(reason) ?? 0}`);
  const nodes = nodesIn(before, after, ({ dialect, phase }) =>
    reasons.flatMap((reason) => nodesBehind(dialect, phase, { key: 'traps', inLoops: false, reason })),
  );
  const message = `traps by reason: ${changes.join(', ')}`;
  return [{ kind: 'trapReasons', before: before.trapReasons, after: after.trapReasons, message, nodes }];
}
