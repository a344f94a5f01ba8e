import { spawnSync } from 'node:child_process';
import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { IdealscopeError } from '../src/model/errors.ts';
import { measure, type Row, type Suite } from './measure.ts';

const SIZE = 200_000_000;

/** HotSpot's own recording has many types of events and large metadata. async-profiler's has mostly samples. */
const RECORDINGS = ['hot.jfr', 'async.jfr'];

const sample = (name: string): string => fileURLToPath(new URL(`../samples/recordings/${name}.gz`, import.meta.url));

function joinCopies(name: string, path: string): void {
  const bytes = gunzipSync(readFileSync(sample(name)));
  const file = openSync(path, 'w');
  for (let size = 0; size < SIZE; size += bytes.length) writeFileSync(file, bytes);
  // Otherwise the disk is still being written while we read.
  fsyncSync(file);
  closeSync(file);
}

function jfrViewSeconds(path: string): number {
  const jfr = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'jfr') : 'jfr';
  const began = performance.now();
  const { status } = spawnSync(jfr, ['view', 'hot-methods', path], { stdio: 'ignore' });
  if (status === 0) return (performance.now() - began) / 1000;
  throw new IdealscopeError('This suite compares with `jfr view`, which needs JDK 21 or later. Set JAVA_HOME to one.');
}

export const suite: Suite = async function* ({ scratch }): AsyncIterable<Row> {
  for (const recording of RECORDINGS) {
    const path = join(scratch, recording);
    joinCopies(recording, path);
    const peer = Math.min(jfrViewSeconds(path), jfrViewSeconds(path));
    const cost = await measure(['profile', path], 2);
    rmSync(path);
    const name = `profile of 200 MB of ${recording}`;
    const note = `${cost.seconds.toFixed(2)} s, CPU ${cost.cpuSeconds.toFixed(2)} s; jfr view ${peer.toFixed(2)} s`;
    yield { name, value: cost.seconds / peer, unit: '× jfr view', atMost: 0.5, note };
    yield { name: `${name}: peak memory`, value: cost.peakMegabytes, unit: 'MB', atMost: 300 };
  }
};
