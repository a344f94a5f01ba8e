// Nearly all the start tags of a dump are these three, spelled exactly as HotSpot spells them. Reading them as wholes
// takes a third of the time that reading their names and attributes one by one does.
import { enforce } from '../../limits.ts';
import { GREATER, LINE_FEED, SLASH } from './bytes.ts';
import type { Attributes, XmlHandler } from './handler.ts';
import { Literal } from './literal.ts';

const EDGE_FROM = new Literal("<edge from='");
const EDGE_TO = new Literal("' to='");
const EDGE_INDEX = new Literal("' index='");
const NODE_ID = new Literal("<node id='");
const PROPERTIES = new Literal('<properties>');
const QUOTE = 0x27;
const ZERO = 0x30;

/** The numbers that are read here have at most five digits, so that their texts fit in a table. */
const MOST_DIGITS = 5;
const numberTexts = new Array<string | undefined>(10 ** MOST_DIGITS).fill(undefined);

/** Reads a tag that starts at `at`. Returns where it ends, or 0 if it is spelled in any other way. */
export function scanHotSpotTag(
  bytes: Uint8Array,
  view: DataView,
  at: number,
  open: string[],
  attributes: Attributes,
  handler: XmlHandler,
): number {
  const { length } = bytes;
  if (EDGE_FROM.standsAt(view, at, length)) return scanEdges(bytes, view, at, handler);
  attributes.count = 0;
  if (PROPERTIES.standsAt(view, at, length)) {
    enforce('nesting', open.push('properties'));
    handler.open('properties', attributes);
    return at + PROPERTIES.length;
  }
  if (!NODE_ID.standsAt(view, at, length)) return 0;
  const id = numberAt(bytes, at + NODE_ID.length);
  const end = at + NODE_ID.length + id.length + 1;
  const closesItself = end + 1 < length && bytes[end] === SLASH && bytes[end + 1] === GREATER;
  if (id === '' || !(closesItself || (end < length && bytes[end] === GREATER))) return 0;
  attributes.add('id', id);
  if (!closesItself) enforce('nesting', open.push('node'));
  handler.open('node', attributes);
  if (closesItself) handler.close();
  return closesItself ? end + 2 : end + 1;
}

/** Reads the edges that follow each other from `at`, one on each line. */
function scanEdges(bytes: Uint8Array, view: DataView, at: number, handler: XmlHandler): number {
  let done = 0;
  do {
    const end = scanEdge(bytes, view, at + EDGE_FROM.length, handler);
    if (end === 0) break;
    done = end;
    at = end + 1;
  } while (bytes[done] === LINE_FEED && EDGE_FROM.standsAt(view, at, bytes.length));
  return done;
}

function scanEdge(bytes: Uint8Array, view: DataView, at: number, handler: XmlHandler): number {
  const { length } = bytes;
  const from = numberAt(bytes, at);
  at += from.length;
  if (from === '' || !EDGE_TO.standsAt(view, at, length)) return 0;
  const to = numberAt(bytes, (at += EDGE_TO.length));
  at += to.length;
  if (to === '' || !EDGE_INDEX.standsAt(view, at, length)) return 0;
  const index = numberAt(bytes, (at += EDGE_INDEX.length));
  at += index.length;
  if (index === '' || at + 3 > length || bytes[at + 1] !== SLASH || bytes[at + 2] !== GREATER) return 0;
  return handler.plainEdge?.(from, to, Number(index)) ? at + 3 : 0;
}

/** The small number that stands from `start` up to a quote, or '' if anything else does. */
function numberAt(bytes: Uint8Array, start: number): string {
  const end = Math.min(bytes.length, start + MOST_DIGITS + 1);
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) {
      const text = (numberTexts[value] ??= String(value));
      // The lengths differ for a number with a leading zero, and for none.
      return bytes[at] === QUOTE && text.length === at - start ? text : '';
    }
    value = 10 * value + digit;
  }
  return '';
}
