import { rawText, viewOf } from '../../bytes.ts';
import { after, GREATER, isQuote, LESS, mayBecome, skipName, SLASH, standsAt } from '../xml/bytes.ts';

export interface Tag {
  /** Such as `graph` or `/graph`; empty for a comment, CDATA, a DTD or a malformed tag. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly selfClosing: boolean;
}

/** The tag or other markup at `start`, or undefined if the bytes end inside it. */
export function tagAt(bytes: Uint8Array, start: number): Tag | undefined {
  const skipped = (end: number): Tag | undefined =>
    end < 0 ? undefined : { name: '', start, end, selfClosing: false };
  if (standsAt(bytes, start, '<!--')) return skipped(after(bytes, start + 4, '-->'));
  if (standsAt(bytes, start, '<![CDATA[')) return skipped(after(bytes, start, ']]>'));
  if (standsAt(bytes, start, '<!DOCTYPE')) return skipped(endOfDoctype(bytes, start));
  if (['<!--', '<![CDATA[', '<!DOCTYPE'].some((opener) => mayBecome(bytes, start, opener))) return undefined;

  const nameEnd = skipName(bytes, bytes[start + 1] === SLASH ? start + 2 : start + 1);
  let quote = 0;
  for (let at = nameEnd; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === LESS) return skipped(at);
    if (quote !== 0) quote = byte === quote ? 0 : quote;
    else if (isQuote(byte)) quote = byte;
    else if (byte === GREATER) {
      const name = rawText(bytes.subarray(start + 1, nameEnd));
      return { name, start, end: at + 1, selfClosing: bytes[at - 1] === SLASH };
    }
  }
  return undefined;
}

function endOfDoctype(bytes: Uint8Array, start: number): number {
  const end = after(bytes, start, '>');
  if (end < 0 || !rawText(bytes.subarray(start, end)).includes('[')) return end;
  const subsetEnd = after(bytes, start, ']');
  return subsetEnd < 0 ? -1 : after(bytes, subsetEnd, '>');
}

export function nextMarkup(bytes: Uint8Array, from: number): number {
  const at = bytes.indexOf(LESS, from);
  return at < 0 ? bytes.length : at;
}

/** What can end a phase or hide its end starts in one of these ways. */
const LANDMARKS = ['<gr', '</gr', '<!-', '<![', '<!D'];
const LONGEST_LANDMARK = 4;

/** The pairs of bytes among the last three of a landmark, which are rare. One of them falls on an even place. */
const TELLING_PAIRS = new Uint8Array(1 << 16);
for (const landmark of LANDMARKS) {
  const [a, b, c] = new TextEncoder().encode(landmark.slice(-3));
  TELLING_PAIRS[a | (b << 8)] = TELLING_PAIRS[b | (c << 8)] = 1;
}

/** The next landmark, or what may yet become one. */
export function nextLandmark(bytes: Uint8Array, from: number): number {
  const view = viewOf(bytes);
  for (let at = from; ; at += 8) {
    at = skipPlainBytes(view, at);
    const isTail = at + 8 > bytes.length;
    for (let start = Math.max(from, at + 1 - LONGEST_LANDMARK); start < Math.min(bytes.length, at + 8); start++) {
      if (bytes[start] !== LESS) continue;
      if (start + LONGEST_LANDMARK > bytes.length || LANDMARKS.some((it) => standsAt(bytes, start, it))) return start;
    }
    if (isTail) return bytes.length;
  }
}

/** Skips eight bytes at a time while they have no telling pair. Nearly every byte of a dump passes through here. */
function skipPlainBytes(view: DataView, at: number): number {
  const pairs = TELLING_PAIRS;
  for (const last = view.byteLength - 8; at <= last; at += 8) {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if ((pairs[low & 0xffff] | pairs[low >>> 16] | pairs[high & 0xffff] | pairs[high >>> 16]) !== 0) break;
  }
  return at;
}
