export const HEADER_SIZE = 68;

/** Whether a chunk starts at this offset, with the bytes `FLR\0`. */
export function startsChunk(bytes: Uint8Array, at = 0): boolean {
  return bytes[at] === 0x46 && bytes[at + 1] === 0x4c && bytes[at + 2] === 0x52 && bytes[at + 3] === 0;
}
