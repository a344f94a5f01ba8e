import { availableParallelism } from 'node:os';
import { IdealscopeError } from '../../model/errors.ts';

/** Each thread takes up to 100 MB, so their number is bounded whatever the machine has. */
const MOST_THREADS = 4;
/** A thread must compile the code again, which pays only if it gets this many bytes of the file. */
const BYTES_PER_THREAD = 24e6;

/** How many threads should read so many bytes. It is 0 where they are too few to be worth any planning. */
export function threadsFor(bytes: number): number {
  const chosen = process.env.IDEALSCOPE_THREADS;
  if (chosen && !/^([1-9]|[1-5]\d|6[0-4])$/.test(chosen))
    throw new IdealscopeError('IDEALSCOPE_THREADS must be a number from 1 to 64.');
  return chosen ? Number(chosen) : Math.min(MOST_THREADS, availableParallelism(), Math.floor(bytes / BYTES_PER_THREAD));
}
