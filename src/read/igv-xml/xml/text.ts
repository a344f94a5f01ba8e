import { rawText } from '../../bytes.ts';
import { isSpace } from './bytes.ts';

const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const SEQUENCE = /\xc0\x80|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;

/** UTF-8, Java's modified UTF-8, and Latin-1 for a byte that is neither: HotSpot mixes all three in one file. */
export function decodeBytes(bytes: Uint8Array): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    return rawText(bytes).replace(SEQUENCE, (sequence) => {
      let code = sequence.charCodeAt(0) & (0x7f >> sequence.length);
      for (let i = 1; i < sequence.length; i++) code = (code << 6) | (sequence.charCodeAt(i) & 0x3f);
      return code <= 0x10ffff ? String.fromCodePoint(code) : sequence;
    });
  }
}

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', apos: "'", quot: '"' }));

/** Expands XML's own five entities and character numbers. One that a DTD defines stays as it is written. */
export function expandEntities(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(#x[\da-fA-F]{1,6}|#\d{1,7}|[a-z]{2,4});/g, (whole, name: string) => {
    if (name[0] !== '#') return ENTITIES.get(name) ?? whole;
    const code = Number(`0${name.slice(1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r+\n?/g, '\n') : text;
}

/** HotSpot writes what is not ASCII as `\uXXXX`. */
export function withoutJavaEscapes(text: string): string {
  if (!text.includes('\\u')) return text;
  return text.replace(/\\u([\da-fA-F]{4})/g, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));
}

/** The value that an element's or attribute's text stands for. */
export function valueOf(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return withoutJavaEscapes(text.slice(start, end));
}
