export const LESS = 0x3c;
export const GREATER = 0x3e;
export const SLASH = 0x2f;
export const EQUALS = 0x3d;
export const LINE_FEED = 0x0a;

export function isSpace(byte: number): boolean {
  return byte === 0x0a || byte === 0x20 || byte === 0x0d || byte === 0x09;
}

export function isQuote(byte: number): boolean {
  return byte === 0x27 || byte === 0x22;
}

const NAME_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w:.-]/.test(String.fromCharCode(byte))));

/** Where the tag or attribute name that starts at `at` ends. */
export function skipName(bytes: Uint8Array, at: number): number {
  while (at < bytes.length && NAME_BYTES[bytes[at]] === 1) at++;
  return at;
}

export function skipSpace(bytes: Uint8Array, at: number): number {
  while (at < bytes.length && isSpace(bytes[at])) at++;
  return at;
}

/** Whether the bytes at `at` are those of `literal`, whose characters are all below 256. */
export function standsAt(bytes: Uint8Array, at: number, literal: string): boolean {
  if (at + literal.length > bytes.length) return false;
  for (let i = 0; i < literal.length; i++) if (bytes[at + i] !== literal.charCodeAt(i)) return false;
  return true;
}

/** Whether the bytes end in the middle of what may yet be `literal`. */
export function mayBecome(bytes: Uint8Array, at: number, literal: string): boolean {
  return bytes.length - at < literal.length && standsAt(bytes, at, literal.slice(0, bytes.length - at));
}

/** The place after the next `literal`, or -1. */
export function after(bytes: Uint8Array, from: number, literal: string): number {
  const first = literal.charCodeAt(0);
  for (let at = bytes.indexOf(first, from); at >= 0; at = bytes.indexOf(first, at + 1)) {
    if (standsAt(bytes, at, literal)) return at + literal.length;
  }
  return -1;
}
