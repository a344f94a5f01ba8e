import { IdealscopeError } from '../model/errors.ts';
import { grouped } from '../model/text.ts';

/** Each is far above what real dumps reach. docs/formats.md lists them for users. */
export const LIMITS = {
  nesting: { most: 1_000, of: 'levels of nested elements' },
  value: { most: 16_000_000, of: 'bytes in one value, tag, comment or listing' },
  nodes: { most: 1_000_000, of: 'nodes in one phase' },
  inputs: { most: 20_000_000, of: 'inputs in one phase, gaps included' },
  phase: { most: 1_000_000_000, of: 'bytes in one phase' },
  irregular: { most: 100_000_000, of: 'bytes in one phase that has comments, CDATA or damage' },
  inflation: { most: 400, of: 'bytes inflated from each compressed byte' },
  wrappings: { most: 4, of: 'layers of compression' },
} as const;

/** The code that throws this does not know the file or the phase. `reportLimitsAt` adds them to the message. */
export class LimitExceeded extends Error {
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
    if (!(error instanceof LimitExceeded)) throw error;
    throw new IdealscopeError(`Cannot read ${place()}: ${error.message}.`);
  }
}
