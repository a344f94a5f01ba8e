import type { ByteRange, DecodeContext } from '../format.ts';
import { Pool } from './pool.ts';
import { RecordReader, type RecordVisitor } from './record-reader.ts';

/** The pool as it stood before the record at `offset`. */
interface Snapshot {
  readonly offset: number;
  readonly pool: Pool;
}

/** A snapshot keeps up to 8,000 constants alive, so permanent ones are far apart. */
const PERMANENT_DISTANCE = 4_000_000;
/** Near the records that were read last they are close together, which makes stepping quick in both directions. */
const RECENT_DISTANCE = 64_000;
const MOST_RECENT = 64;

/** Reads a record from the middle of a file. It starts at a snapshot of the pool, and walks the records between. */
export class PoolHistory {
  readonly #permanent: Snapshot[] = [{ offset: 0, pool: new Pool() }];
  /** Held weakly, because thousands of files may be open. */
  #recent?: WeakRef<Snapshot[]>;

  /** The index calls this between records. */
  offer(offset: number, pool: Pool): void {
    const last = this.#permanent[this.#permanent.length - 1];
    if (offset - last.offset >= PERMANENT_DISTANCE) this.#permanent.push({ offset, pool: pool.copy() });
  }

  /** Records that a stream starts here, which needs nothing that precedes it. */
  streamAt(offset: number): void {
    this.#permanent.push({ offset, pool: new Pool() });
  }

  /** Tells a visitor the record in a range. It throws as `RecordReader` does if the record is cut or damaged. */
  async visit({ start, end }: ByteRange, context: DecodeContext, visitor: RecordVisitor): Promise<void> {
    const recent = this.#recent?.deref() ?? [];
    this.#recent = new WeakRef(recent);
    const origin = this.#nearest(start, recent);
    const bytes = await context.read({ start: origin.offset, end });
    const pool = origin.pool.copy();
    let remembered = origin.offset;
    const remember = (offset: number): void => {
      if (offset - remembered < RECENT_DISTANCE || recent.some((known) => known.offset === offset)) return;
      if (recent.push({ offset, pool: pool.copy() }) > MOST_RECENT) recent.shift();
      remembered = offset;
    };

    const before = new RecordReader(bytes.subarray(0, start - origin.offset), pool, {});
    while (before.bytes.hasMore) {
      before.next();
      remember(origin.offset + before.bytes.at);
    }
    new RecordReader(bytes.subarray(start - origin.offset), pool, visitor).next();
    remember(end);
  }

  #nearest(offset: number, recent: readonly Snapshot[]): Snapshot {
    let nearest = this.#permanent.findLast((snapshot) => snapshot.offset <= offset) ?? this.#permanent[0];
    for (const snapshot of recent)
      if (snapshot.offset <= offset && snapshot.offset > nearest.offset) nearest = snapshot;
    return nearest;
  }
}
