import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Recording } from '../../../src/model/recording.ts';
import { readJfr } from '../../../src/read/jfr/jfr-recording.ts';
import { sample } from '../../dumps.ts';

/** The unpacked bytes of a file under samples/recordings. */
export const bytesOf = (name: string) => new Uint8Array(gunzipSync(readFileSync(sample(`recordings/${name}.gz`))));

export function inMemory(bytes: Uint8Array, name = 'x.jfr') {
  const read = async (start: number, end: number) => bytes.subarray(start, end);
  return { name, size: bytes.length, read, close: async () => {} };
}

export const readBytes = (bytes: Uint8Array) => readJfr('x.jfr', [inMemory(bytes)]);

/** The events of some types, in the order in which they ended. */
export async function eventsOf(recording: Recording, ...types: string[]) {
  const events = [];
  for await (const batch of recording.readEvents(types)) events.push(...batch);
  return events.sort((a, b) => a.start + a.duration - (b.start + b.duration));
}
