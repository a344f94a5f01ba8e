import { rawText } from '../../bytes.ts';
import { isSpace, LESS, LINE_FEED, mayBecome, skipSpace, standsAt } from '../xml/bytes.ts';

const OPENER = '<![CDATA[';
const BRACKET = 0x5d;

export interface XmlListing {
  /** The text, without its CDATA markers. */
  readonly start: number;
  readonly end: number;
  /** Where XML goes on. */
  readonly next: number;
}

/**
 * The CDATA listing that follows a `<bytecodes>` tag which ends at `from`: null if there is none, and undefined if the
 * bytes end first. HotSpot does not escape string constants, so no XML parser can find this end.
 */
export function listingAt(bytes: Uint8Array, from: number): XmlListing | null | undefined {
  const opener = skipSpace(bytes, from);
  if (mayBecome(bytes, opener, OPENER)) return undefined;
  if (!standsAt(bytes, opener, OPENER)) return null;
  const start = opener + OPENER.length;
  for (let at = start; at < bytes.length; at++) {
    if (bytes[at] === BRACKET && isEnd(bytes, start, at)) return { start, end: at, next: at + ']]>'.length };
    if (bytes[at] === LESS && isPastTheEnd(bytes, at)) return { start, end: at, next: at };
  }
  return undefined;
}

function isEnd(bytes: Uint8Array, start: number, at: number): boolean {
  if (!standsAt(bytes, at, ']]>')) return false;
  const next = skipSpace(bytes, at + ']]>'.length);
  if (!standsAt(bytes, next, '</bytecodes') && !standsAt(bytes, next, '<!--')) return false;
  const lineStart = bytes.lastIndexOf(LINE_FEED, at) + 1;
  // A constant follows `ldc` on its line. A listing with no line break at all is not HotSpot's own.
  return lineStart <= start || !rawText(bytes.subarray(lineStart, at)).includes('ldc');
}

/** Whether a phase or a dump starts here, which shows that the listing's end was lost. */
function isPastTheEnd(bytes: Uint8Array, at: number): boolean {
  if (standsAt(bytes, at, '<graphDocument>'))
    return isSpace(bytes[at + 15]) && standsAt(bytes, skipSpace(bytes, at + 15), '<group>');
  if (!standsAt(bytes, at, '<graph name=')) return false;
  return skipSpace(bytes, bytes.lastIndexOf(LINE_FEED, at)) === at;
}
