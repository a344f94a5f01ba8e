import { IdealscopeError } from '../model/errors.ts';
import { grouped } from '../model/text.ts';

/** Each is far above what real dumps reach. docs/formats.md lists them for users. */
export const LIMITS = {
  nesting: { most: 1_000, of: 'levels of nested elements' },
  value: { most: 16_000_000, of: 'bytes in one value, tag, comment or listing' },
  nodes: { most: 1_000_000, of: 'nodes in one phase' },
  inputs: { most: 20_000_000, of: 'inputs in one phase, gaps included' },
  items: { most: 2_000_000, of: 'items in one list' },
  frames: { most: 5_000, of: 'frames in one source position' },
  definitions: { most: 100, of: 'levels of nested graphs or constants' },
  phase: { most: 1_000_000_000, of: 'bytes in one phase' },
  irregular: { most: 100_000_000, of: 'bytes in one phase that has comments, CDATA or damage' },
  inflation: { most: 400, of: 'bytes inflated from each compressed byte' },
  strongInflation: { most: 5_000, of: 'bytes inflated from each byte of xz or zstd' },
  wrappings: { most: 4, of: 'layers of compression and archives' },
} as const;

/** Why something cannot be read. The code that throws this does not know the file or the phase: `reportLimitsAt` adds them. */
export class Unreadable extends Error {}

export class LimitExceeded extends Unreadable {
  constructor(limit: keyof typeof LIMITS) {
    super(`it goes beyond the limit of ${grouped(LIMITS[limit].most)} ${LIMITS[limit].of}`);
  }
}

export function enforce(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit].most) throw new LimitExceeded(limit);
}

/** Does the work, and turns a limit that it exceeds into an error that names the place. */
export async function reportLimitsAt<T>(place: () => string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new IdealscopeError(`Cannot read ${place()}: ${error.message}.`);
  }
}
