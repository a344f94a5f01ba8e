export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The place of the next `byte`, or the end. It tests four at a time, which is faster than `indexOf` over short ways. */
export function findByte(bytes: Uint8Array, view: DataView, at: number, byte: number): number {
  const four = Math.imul(byte, 0x01010101);
  for (const last = bytes.length - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true) ^ four;
    // The lowest bit that is set here lies in the first byte of the word that is zero.
    const zeros = (word - 0x01010101) & ~word & 0x80808080;
    if (zeros !== 0) return at + ((31 - Math.clz32(zeros & (~zeros + 1))) >> 3);
  }
  while (at < bytes.length && bytes[at] !== byte) at++;
  return at;
}

/** One character for each byte. */
export function rawText(bytes: Uint8Array): string {
  const STEP = 8192;
  if (bytes.length <= STEP) return Reflect.apply(String.fromCharCode, null, bytes);
  let text = '';
  for (let at = 0; at < bytes.length; at += STEP) text += rawText(bytes.subarray(at, at + STEP));
  return text;
}
