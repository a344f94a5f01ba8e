// Control characters, lone surrogates, and the marks that reverse the direction of the text after them.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** One UTF-16 unit as Java source spells it. */
export function javaEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a dump, made safe for a terminal, a picture or XML. Line breaks and tabs stay. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, javaEscape);
}

/** Printable text on one line. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, (gap) => (/[\n\t]/.test(gap) ? ' ' : gap));
}

/** `count(2, 'node')` is "2 nodes". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(amount)} ${amount === 1 ? singular : plural}`;
}

/** A whole number with thousands separated, the same in every locale. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A share, such as `49%` or `0.4%`. */
export function percent(part: number, whole = 100): string {
  const share = whole > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 0.05 ? '<0.1%' : `${share.toFixed(share > 0 && share < 9.95 ? 1 : 0)}%`;
}

/** A span of time with about three digits, such as `0.21 ms`. */
export function timeSpan(nanoseconds: number): string {
  if (nanoseconds < 1e5) return `${Number((nanoseconds / 1e3).toPrecision(2))} µs`;
  const inSeconds = nanoseconds >= 1e9;
  return `${Number((nanoseconds / (inSeconds ? 1e9 : 1e6)).toPrecision(3))} ${inSeconds ? 's' : 'ms'}`;
}

export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** Text of at most `limit` characters. An ellipsis stands for the rest. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const characters = [...text.slice(0, 2 * limit + 1)];
  if (characters.length <= limit) return text;
  return `${characters
    .slice(0, limit - 1)
    .join('')
    .trimEnd()}…`;
}

const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ["'", '&apos;'],
  ['"', '&quot;'],
]);

/** Text for XML, SVG or HTML, between tags or in quotes. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>'"]/g, (character) => ENTITIES.get(character) ?? character);
}
