import { grouped } from '../../model/text.ts';
import { Malformed } from './cursor.ts';

/** Each is far above what real recordings reach. docs/profiling.md lists them for users. */
const LIMITS = {
  record: { most: 500_000_000, of: 'bytes in one record' },
  metadata: { most: 16_000_000, of: 'bytes of metadata in one chunk' },
  constantBytes: { most: 1_000_000_000, of: 'bytes of constants in one chunk' },
  constants: { most: 10_000_000, of: 'constants in one chunk' },
  types: { most: 100_000, of: 'types of events in one chunk' },
  typeNesting: { most: 32, of: 'levels of types within types' },
  references: { most: 1_000, of: 'constants that lead one to the next' },
  values: { most: 1_000_000, of: 'values in one field of an event' },
  stacks: { most: 50_000_000, of: 'distinct stacks, those of callers included' },
  sampleGroups: { most: 10_000_000, of: 'distinct pairs of a sampled stack and its thread' },
} as const;

export function enforceLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, of } = LIMITS[limit];
  if (amount > most) throw new Malformed(`it goes beyond the limit of ${grouped(most)} ${of}`);
}
