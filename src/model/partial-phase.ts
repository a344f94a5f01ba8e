import { isFragment } from './node-text.ts';
import type { Phase } from './phase.ts';

/**
 * Whether a phase is only a part of a graph: a fragment of node text, or what is left where a file is cut or damaged.
 * What such a phase lacks is unknown, and not absent.
 */
export function isPartial(phase: Phase): boolean {
  return phase.incomplete || isFragment(phase);
}
