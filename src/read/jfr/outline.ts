import { concatenate } from '../source.ts';
import type { Chunk } from './chunk.ts';
import { Cursor, Malformed } from './cursor.ts';
import { skipValue } from './fields.ts';
import { enforceLimit } from './limits.ts';
import type { JfrType, Metadata, MetadataParser } from './metadata.ts';
import { ChunkPool } from './pool.ts';
import { CHECKPOINT, METADATA, type RecordWindow } from './records.ts';

/** All that must be known of a chunk before its events can be decoded. */
export interface ChunkOutline {
  readonly metadata: Metadata;
  readonly pools: ReadonlyMap<JfrType, ChunkPool>;
  readonly eventCounts: ReadonlyMap<JfrType, number>;
}

/** A record of constants. What follows its size and type id lies from `start` up to `end` in the bytes of all of them. */
interface Checkpoint {
  readonly offset: number;
  readonly start: number;
  readonly end: number;
}

/** What a pass over the records of a chunk finds. */
class ChunkScan {
  /** By type id. */
  readonly events = new Map<number, { count: number; readonly offset: number }>();
  readonly checkpoints: Checkpoint[] = [];
  /** The bytes are those that follow the record's size and type id. */
  metadata?: { readonly offset: number; readonly bytes: Uint8Array };
  /** The checkpoints of each piece of the chunk, joined. A chunk has hundreds, which are not worth a copy each. */
  readonly #constants: Uint8Array[] = [];
  /** The checkpoints of the present piece, as views of the window. */
  #uncopied: Uint8Array[] = [];

  /** The bytes of all checkpoints. */
  get constants(): Uint8Array {
    return this.#constants.length === 1 ? this.#constants[0] : concatenate(this.#constants);
  }

  add(chunk: Chunk, window: RecordWindow): void {
    const { typeIds, count } = window;
    for (let first = 0, next = 0; first < count; first = next) {
      const typeId = typeIds[next++];
      const offset = window.offsetOf(first);
      if (typeId === CHECKPOINT || typeId === METADATA) {
        chunk.decoding(offset, () => this.#keep(chunk, typeId, offset, window.cursorAt(first)));
        continue;
      }
      // Events of one type mostly come in runs.
      while (next < count && typeIds[next] === typeId) next++;
      const known = this.events.get(typeId);
      if (known) known.count += next - first;
      else
        chunk.decoding(offset, () =>
          enforceLimit('types', this.events.set(typeId, { count: next - first, offset }).size),
        );
    }
    this.#constants.push(concatenate(this.#uncopied));
    this.#uncopied = [];
  }

  #keep(chunk: Chunk, typeId: number, offset: number, { bytes, at, end }: Cursor): void {
    if (typeId === CHECKPOINT) {
      const start = this.checkpoints.at(-1)?.end ?? 0;
      enforceLimit('constantBytes', start + end - at);
      this.checkpoints.push({ offset, start, end: start + end - at });
      this.#uncopied.push(bytes.subarray(at, end));
    } else if (
      offset === chunk.metadataOffset ||
      (chunk.state !== 'finished' && this.metadata?.offset !== chunk.metadataOffset)
    ) {
      // A cut may have taken the record that the header names. The last one before the cut is then the fullest.
      enforceLimit('metadata', end - at);
      this.metadata = { offset, bytes: new Uint8Array(bytes.subarray(at, end)) };
    }
  }
}

/** Passes over a chunk for its types, constants and counts. It is null if the chunk ends before any metadata. */
export async function readOutline(
  chunk: Chunk,
  window: RecordWindow,
  parser: MetadataParser,
): Promise<ChunkOutline | null> {
  const scan = new ChunkScan();
  for (const pieces = window.over(chunk); !(await pieces.next()).done;) scan.add(chunk, window);
  const { events: counts, checkpoints, metadata: declared } = scan;
  const cursor = new Cursor(scan.constants);
  const finished = chunk.state === 'finished';
  if (finished && declared?.offset !== chunk.metadataOffset) {
    throw chunk.error(`the header points to metadata at offset ${chunk.metadataOffset}, where there is none`, 24);
  }
  if (finished) checkChain(chunk, checkpoints, cursor);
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
  return { metadata, pools: indexPools(chunk, checkpoints, cursor, metadata), eventCounts };
}

/** Each checkpoint says how far away the one before it is. A chain that leads nowhere or in a circle means damage. */
function checkChain(chunk: Chunk, checkpoints: readonly Checkpoint[], cursor: Cursor): void {
  const byOffset = new Map(checkpoints.map((checkpoint) => [checkpoint.offset, checkpoint]));
  let from = 16;
  let offset = chunk.checkpointOffset;
  for (let steps = 0; ; steps++) {
    const checkpoint = byOffset.get(offset);
    if (!checkpoint) throw chunk.error(`it points to constants at offset ${offset}, where there are none`, from);
    if (steps === checkpoints.length) throw chunk.error('its constant pools point to each other in a circle', from);
    const distance = chunk.decoding(offset, () => moveInto(cursor, checkpoint).long());
    if (distance === 0) return;
    from = offset;
    offset += distance;
  }
}

/** Moves the cursor past a checkpoint's start time and duration, to its distance from the checkpoint before it. */
function moveInto(cursor: Cursor, { start, end }: Checkpoint): Cursor {
  cursor.end = end;
  cursor.seek(start).skipVarints(2);
  return cursor;
}

function indexPools(
  chunk: Chunk,
  checkpoints: readonly Checkpoint[],
  cursor: Cursor,
  metadata: Metadata,
): Map<JfrType, ChunkPool> {
  const byType = new Map<JfrType, ChunkPool>();
  let constants = 0;
  for (const checkpoint of checkpoints) {
    chunk.decoding(checkpoint.offset, () => {
      moveInto(cursor, checkpoint).skipVarints(1);
      // A byte of flags says why the checkpoint was written.
      cursor.skip(1);
      for (let pools = cursor.count(); pools > 0; pools--) {
        const typeId = cursor.varint();
        const type = metadata.byId.get(typeId);
        const count = cursor.count();
        if (count === 0) continue;
        if (!type) throw new Malformed(`a pool has the type ${typeId}, which the metadata does not declare`);
        enforceLimit('constants', (constants += count));
        const pool = byType.get(type) ?? new ChunkPool(cursor);
        byType.set(type, pool);
        for (let i = 0; i < count; i++) {
          pool.add(cursor.key(), cursor.at);
          skipValue(cursor, type);
        }
      }
    });
  }
  return byType;
}
