import { concatenate } from '../source.ts';
import { CHECKPOINT, type Chunk, METADATA, type ReadWindow } from './chunk.ts';
import { Cursor, type Key, Malformed } from './cursor.ts';
import { skipValue } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrType, Metadata, MetadataParser } from './metadata.ts';

/** The constants of a chunk, still encoded. */
export interface Pools {
  readonly bytes: Uint8Array;
  /** Where each constant begins in `bytes`. */
  readonly offsets: ReadonlyMap<JfrType, ReadonlyMap<Key, number>>;
}

/** All that must be known of a chunk before its events can be decoded. */
export interface Outline {
  readonly metadata: Metadata;
  readonly pools: Pools;
  readonly eventCounts: ReadonlyMap<JfrType, number>;
}

/** What follows the size and type id of a record. */
interface CopiedRecord {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** Passes over a chunk for its types, constants and counts. It is null if the chunk ends before any metadata. */
export async function readOutline(chunk: Chunk, window: ReadWindow, parser: MetadataParser): Promise<Outline | null> {
  const counts = new Map<number, { count: number; readonly offset: number }>();
  const checkpoints: CopiedRecord[] = [];
  let constantBytes = 0;
  let declared: CopiedRecord | undefined;
  const copy = ({ bytes, at, end }: Cursor): Uint8Array => new Uint8Array(bytes.subarray(at, end));
  await chunk.visit(window, (typeId, cursor, offset) => {
    if (typeId === CHECKPOINT) {
      enforceLimit('constantBytes', (constantBytes += cursor.end - cursor.at));
      checkpoints.push({ offset, bytes: copy(cursor) });
    } else if (typeId === METADATA) {
      enforceLimit('metadata', cursor.end - cursor.at);
      // A cut may have taken the record that the header names. The last one before the cut is then the fullest.
      if (declared?.offset !== chunk.metadataOffset) declared = { offset, bytes: copy(cursor) };
    } else {
      const known = counts.get(typeId);
      if (known) known.count++;
      else enforceLimit('types', counts.set(typeId, { count: 1, offset }).size);
    }
  });

  const finished = chunk.state === 'finished';
  if (finished && declared?.offset !== chunk.metadataOffset) {
    throw chunk.error(`the header points to metadata at offset ${chunk.metadataOffset}, where there is none`, 24);
  }
  if (finished) checkChain(chunk, checkpoints);
  if (!declared) return null;
  const { offset, bytes } = declared;
  const metadata = chunk.decoding(offset, () => parser.parse(bytes));
  const eventCounts = new Map<JfrType, number>();
  for (const [typeId, { count, offset }] of counts) {
    const type = metadata.byId.get(typeId);
    if (type) eventCounts.set(type, count);
    else if (finished)
      throw chunk.error(`an event has the type ${typeId}, which the metadata does not declare`, offset);
  }
  return { metadata, pools: indexPools(chunk, checkpoints, metadata), eventCounts };
}

/** Each checkpoint says how far away the one before it is. A chain that leads nowhere or in a circle means damage. */
function checkChain(chunk: Chunk, checkpoints: readonly CopiedRecord[]): void {
  const byOffset = new Map(checkpoints.map(({ offset, bytes }) => [offset, bytes]));
  let from = 16;
  let offset = chunk.checkpointOffset;
  for (let steps = 0; ; steps++) {
    const bytes = byOffset.get(offset);
    if (!bytes) throw chunk.error(`it points to constants at offset ${offset}, where there are none`, from);
    if (steps === checkpoints.length) throw chunk.error('its constant pools point to each other in a circle', from);
    const distance = chunk.decoding(offset, () => readDistance(new Cursor(bytes)));
    if (distance === 0) return;
    from = offset;
    offset += distance;
  }
}

function readDistance(cursor: Cursor): number {
  // The start time and the duration come first.
  cursor.skipVarint();
  cursor.skipVarint();
  return cursor.long();
}

function indexPools(chunk: Chunk, checkpoints: readonly CopiedRecord[], metadata: Metadata): Pools {
  const bytes = concatenate(checkpoints.map((checkpoint) => checkpoint.bytes));
  const offsets = new Map<JfrType, Map<Key, number>>();
  const cursor = new Cursor(bytes, 0, 0);
  let constants = 0;
  for (const checkpoint of checkpoints) {
    cursor.at = cursor.end;
    cursor.end += checkpoint.bytes.length;
    chunk.decoding(checkpoint.offset, () => {
      readDistance(cursor);
      // A byte of flags says why the checkpoint was written.
      cursor.skip(1);
      for (let pools = cursor.count(); pools > 0; pools--) {
        const typeId = cursor.varint();
        const type = metadata.byId.get(typeId);
        const count = cursor.count();
        if (count === 0) continue;
        if (!type) throw new Malformed(`a pool has the type ${typeId}, which the metadata does not declare`);
        enforceLimit('constants', (constants += count));
        const pool = offsets.get(type) ?? new Map<Key, number>();
        offsets.set(type, pool);
        for (let i = 0; i < count; i++) {
          pool.set(cursor.key(), cursor.at);
          skipValue(cursor, type);
        }
      }
    });
  }
  return { bytes, offsets };
}
