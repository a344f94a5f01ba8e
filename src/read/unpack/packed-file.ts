import type { Chunks } from '../source.ts';

/** The bytes of a file, which may be packed. */
export interface PackedFile {
  /** How messages call it. */
  readonly name: string;
  readonly open: () => Chunks;
  /** Whether `open` may be called more than once. It is false for a file that passes by in a stream. */
  readonly repeatable: boolean;
}
