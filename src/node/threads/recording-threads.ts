import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { PartRequest, RecordingFormat, RecordingThreads } from '../../read/format.ts';
import { FORMATS } from '../../read/formats.ts';
import { builtFile } from '../built-files.ts';
import { reopenSource } from '../file-source.ts';
import type { SharedFile } from './plan.ts';
import { threadsFor } from './thread-count.ts';

/** A part of a recording for a worker to read. */
export interface PartPlan {
  readonly file: SharedFile;
  readonly request: PartRequest;
}

export const recordingThreads: RecordingThreads = {
  countFor: ({ location, size }) => (location ? threadsFor(size) : 1),
  async readPart(format, { name, size, location }, request) {
    const workerData = { file: { name, size, location, format: FORMATS.indexOf(format) }, request };
    const [part] = (await once(new Worker(builtFile('worker.js'), { workerData }), 'message')) as unknown[];
    return part;
  },
};

/** Runs in the worker. */
export async function readPlannedPart({ file, request }: PartPlan): Promise<unknown> {
  const source = await reopenSource(file.name, file.size, file.location);
  try {
    return await (FORMATS[file.format] as RecordingFormat).readPart?.(source, request);
  } finally {
    await source.close();
  }
}
