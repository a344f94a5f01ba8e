import { enforce, LimitExceeded, LIMITS } from '../../limits.ts';
import { findByte, rawText, viewOf } from '../../bytes.ts';
import { EQUALS, GREATER, isQuote, LESS, skipName, skipSpace, SLASH, standsAt } from './bytes.ts';
import { Attributes, type XmlHandler } from './handler.ts';
import { Interner } from '../../intern.ts';
import { scanHotSpotTag } from './hotspot-tags.ts';
import { Literal } from './literal.ts';
import type { PropertyRanges } from './property-ranges.ts';
import { decodeValue, valueAt } from './values.ts';

/** What a step returns in place of a position where the bytes are not in the regular form. */
const IRREGULAR = -1;
const P = 0x70;
const SPACE = 0x20;
const LONGEST_VALUE = LIMITS.value.most;

const wordOf = (fourBytes: string): number => viewOf(new TextEncoder().encode(fourBytes)).getInt32(0, true);
const END_OF_PROPERTY = wordOf('</p>');
const NEXT_PROPERTY = wordOf('\n<p ');

/** An engine keeps one copy of each object key, so a name that has been a key compares with literals by address. */
function asKey(name: string): string {
  return Object.keys({ [name]: true })[0];
}

interface PropertyTag {
  readonly name: string;
  readonly selfClosing: boolean;
  /** The whole tag as it is spelled. */
  readonly literal: Literal;
  /** The tag that followed it last. Nodes list their properties in the same order, so it is likely to follow again. */
  next?: PropertyTag;
  /** The ranges that it was last added to, as their names, and the index of its name among those. */
  namesSeen?: readonly string[];
  nameIndex: number;
}

/** The tag of the property that was read last. */
let latestTag: PropertyTag | undefined;

/** Reads the start tag of a property. */
function propertyTagOf(bytes: Uint8Array): PropertyTag | undefined {
  const [, start, quoted, slash] = /^(<p +name=)('[^'<]*'|"[^"<]*") *(\/?)>$/.exec(rawText(bytes)) ?? [];
  if (!quoted) return undefined;
  const name = decodeValue(bytes.subarray(start.length + 1, start.length + quoted.length - 1));
  return {
    name: asKey(name),
    selfClosing: slash !== '',
    literal: new Literal(bytes),
    next: undefined,
    namesSeen: undefined,
    nameIndex: 0,
  };
}

const names = new Interner(10, (bytes) => asKey(rawText(bytes)));
const propertyTags = new Interner(11, propertyTagOf);
const attributeValues = new Interner(14, decodeValue);

/**
 * The fast reader. It knows elements, attributes and properties, and stops at anything else: a comment, CDATA, a cut,
 * damage. Returns where it stopped, or undefined if it read the whole fragment.
 */
export function scanXml(bytes: Uint8Array, handler: XmlHandler): number | undefined {
  const view = viewOf(bytes);
  const open: string[] = [];
  const attributes = new Attributes();
  let at = skipSpace(bytes, 0);
  while (at < bytes.length) {
    if (bytes[at] !== LESS || at + 2 >= bytes.length) return at;
    let next: number;
    if (bytes[at + 1] === P && bytes[at + 2] === SPACE) next = scanProperties(bytes, view, at, handler);
    else if (bytes[at + 1] === SLASH) next = scanEndTag(bytes, at + 2, open, handler);
    else
      next =
        scanHotSpotTag(bytes, view, at, open, attributes, handler) ||
        scanStartTag(bytes, view, at + 1, open, attributes, handler);
    if (next === IRREGULAR) return at;
    at = skipSpace(bytes, next);
  }
  return open.length > 0 ? at : undefined;
}

/** Reads the properties that follow each other from `at`. This loop takes in most of a dump's bytes. */
function scanProperties(bytes: Uint8Array, view: DataView, at: number, handler: XmlHandler): number {
  const { length } = bytes;
  const { undecoded } = handler;
  let previous = latestTag;
  let done = IRREGULAR;
  do {
    let tag = previous?.next;
    if (!tag?.literal.standsAt(view, at, length)) {
      tag = propertyTagAt(bytes, view, at);
      if (!tag) break;
      if (previous) previous.next = tag;
    }
    previous = tag;
    const start = at + tag.literal.length;
    if (tag.selfClosing) {
      handler.property(tag.name, '');
      done = start;
    } else {
      const end = findByte(bytes, view, start, LESS);
      if (end + 4 > length || view.getInt32(end, true) !== END_OF_PROPERTY) break;
      if (end - start > LONGEST_VALUE) throw new LimitExceeded('value');
      if (undecoded) undecoded.addRange(nameIndexIn(undecoded, tag), start);
      else handler.property(tag.name, valueAt(view, start, end));
      done = end + 4;
    }
    at = done + 1;
  } while (done + 4 <= length && view.getInt32(done, true) === NEXT_PROPERTY);
  latestTag = previous;
  return done;
}

function propertyTagAt(bytes: Uint8Array, view: DataView, at: number): PropertyTag | undefined {
  const end = findByte(bytes, view, at, GREATER) + 1;
  return end <= bytes.length ? propertyTags.of(view, at, end) : undefined;
}

function nameIndexIn(ranges: PropertyRanges, tag: PropertyTag): number {
  if (tag.namesSeen !== ranges.names) {
    tag.namesSeen = ranges.names;
    tag.nameIndex = ranges.indexOfName(tag.name);
  }
  return tag.nameIndex;
}

function scanEndTag(bytes: Uint8Array, at: number, open: string[], handler: XmlHandler): number {
  const tag = open.pop();
  if (tag === undefined) return IRREGULAR;
  const end = at + tag.length;
  if (end >= bytes.length || bytes[end] !== GREATER || !standsAt(bytes, at, tag)) return IRREGULAR;
  handler.close();
  return end + 1;
}

function scanStartTag(
  bytes: Uint8Array,
  view: DataView,
  at: number,
  open: string[],
  attributes: Attributes,
  handler: XmlHandler,
): number {
  const nameEnd = skipName(bytes, at);
  if (nameEnd === at) return IRREGULAR;
  const tag = names.of(view, at, nameEnd);
  at = scanAttributes(bytes, view, nameEnd, attributes);
  if (at === IRREGULAR || tag === 'p') return IRREGULAR;
  if (bytes[at] === GREATER) {
    enforce('nesting', open.push(tag));
    handler.open(tag, attributes);
    return at + 1;
  }
  if (bytes[at] !== SLASH || bytes[at + 1] !== GREATER) return IRREGULAR;
  handler.open(tag, attributes);
  handler.close();
  return at + 2;
}

/** Reads attributes from `at`. Returns the place of what follows them, or a negative number if one is malformed. */
export function scanAttributes(bytes: Uint8Array, view: DataView, at: number, attributes: Attributes): number {
  attributes.count = 0;
  for (;;) {
    const start = skipSpace(bytes, at);
    const nameEnd = skipName(bytes, start);
    if (nameEnd === start) return start;
    const equals = skipSpace(bytes, nameEnd);
    if (bytes[equals] !== EQUALS) return IRREGULAR;
    const quote = skipSpace(bytes, equals + 1);
    const end = closingQuote(bytes, quote);
    if (end === IRREGULAR) return IRREGULAR;
    attributes.add(names.of(view, start, nameEnd), attributeValues.of(view, quote + 1, end));
    at = end + 1;
  }
}

/** The place of the quote that closes the one at `at`. */
function closingQuote(bytes: Uint8Array, at: number): number {
  const quote = bytes[at];
  if (!isQuote(quote)) return IRREGULAR;
  for (at++; at < bytes.length && bytes[at] !== LESS; at++) if (bytes[at] === quote) return at;
  return IRREGULAR;
}
