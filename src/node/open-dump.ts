import type { Compilation, Dump } from '../model/dump.ts';
import { DumpFile, type RecordingSource } from '../read/dump-file.ts';
import { mergeCompilations } from '../read/merge.ts';
import { PhaseCache } from '../read/phase-cache.ts';
import { expandPaths } from './dump-paths.ts';
import { openSource } from './file-source.ts';
import { platformWithSharedSpool } from './platform.ts';
import type { UnpackCache } from './unpack-cache.ts';

/** Programs mostly walk through a dump once, and a phase that is dropped soon is freed by the next minor collection. */
const CACHED_BYTES = 2_000_000;

export interface OpenOptions {
  /** Called now and then with the share of the bytes that is indexed, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** A dump together with the recordings that were among its files. */
export interface OpenedFiles extends Dump {
  readonly recordings: readonly RecordingSource[];
  /** In the order of the paths, and of each file's own contents. */
  readonly compilationsByFile: readonly (readonly Compilation[])[];
}

/** Indexes files, folders or standard input (`-`) as one dump. Phases are decoded when they are asked for. */
export function openDump(given: string | readonly string[], options: OpenOptions = {}): Promise<Dump> {
  return openFiles(given, options);
}

/** Like `openDump`, for callers that also read recordings. */
export async function openFiles(
  given: string | readonly string[],
  options: OpenOptions = {},
  unpackCache?: UnpackCache,
): Promise<OpenedFiles> {
  const { paths, warnings } = await expandPaths([given].flat());
  const cache = new PhaseCache(CACHED_BYTES);
  const platform = platformWithSharedSpool();
  const files: DumpFile[] = [];
  const close = async (): Promise<void> => void (await Promise.all(files.map((file) => file.close())));
  try {
    for (const path of paths) files.push(new DumpFile(await openSource(path), platform, cache));
    const total = files.reduce((sum, { source }) => sum + source.size, 0);
    let done = 0;
    for (const file of files) {
      // A compiler thread that compiled nothing may leave an empty file beside the others.
      const loading = { onProgress: (bytes: number) => options.onProgress?.((done + bytes) / total) };
      if (file.source.size === 0 && total > 0) warnings.push({ message: `${file.source.name} is empty.` });
      else await (unpackCache ? unpackCache.load(file, loading) : file.load(loading));
      done += file.source.size;
    }
  } catch (error) {
    await close();
    throw error;
  }
  return {
    compilations: mergeCompilations(files),
    compilationsByFile: files.map((file) => file.compilations),
    recordings: files.flatMap((file) => file.recordings),
    methodOptions: [...new Set(files.flatMap(({ formats }) => formats.map(({ methodOption }) => methodOption)))],
    get warnings() {
      return [...warnings, ...files.flatMap((file) => [...file.faults, ...file.ending])];
    },
    close,
  };
}
