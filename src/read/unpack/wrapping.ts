/* eslint-disable no-control-regex -- The signatures of binary files hold control bytes. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { rawText } from '../bytes.ts';

/** What may stand between a file's bytes and its format. */
export type Wrapping = 'gzip' | 'xz' | 'zstd' | 'zip' | 'tar' | 'utf-16le' | 'utf-16be';

const SIGNATURES: readonly (readonly [Wrapping, RegExp])[] = [
  ['gzip', /^\x1f\x8b/],
  ['xz', /^\xfd7zXZ\0/],
  // pzstd starts with a frame that is skipped.
  ['zstd', /^(\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18)/],
  ['zip', /^PK(\x03\x04|\x05\x06)/],
  ['tar', /^.{257}ustar( {2})?\0/s],
  // XML allows UTF-16 with no byte-order mark, and iconv writes any text so.
  ['utf-16le', /^(<\0[^\0]\0|([\t-~]\0){8})/],
  ['utf-16be', /^(\0<\0|(\0[\t-~]){8})/],
];

export function wrappingOf(head: Uint8Array): Wrapping | undefined {
  const encoding = getBOMEncoding(head);
  if (encoding && encoding !== 'utf-8') return encoding;
  const start = rawText(head.subarray(0, 512));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
