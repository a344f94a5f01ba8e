import type { Format } from '../format.ts';
import { identify, NotADump, searchForFormat, UnreadableFile } from '../identify.ts';
import { enforce } from '../limits.ts';
import { BrokenStream, chunksOf, type ByteSource, type Chunks, type Platform } from '../source.ts';
import { inflate } from './inflate.ts';
import type { PackedFile } from './packed-file.ts';
import { peek, type PeekedStream } from './streams.ts';
import { wrappingOf, type Wrapping } from './wrapping.ts';

/** The limits on inflation apply only beyond this many unpacked bytes. */
const HARMLESS_SIZE = 64_000_000;

/** A file with no compression left, and in UTF-8 if it is text. Read its chunks before asking for the next file. */
export interface UnpackedFile {
  /** The source's name, and for a file in an archive its path there: `report.tar.gz/run/dump.xml`. */
  readonly name: string;
  readonly format: Format;
  readonly chunks: Chunks;
}

export interface UnpackOptions {
  /** Whether a text whose start is of no format is searched to its end. One in an archive never is. */
  readonly search?: boolean;
  /** Called with how many bytes of the source have been read. */
  readonly onRead?: (bytes: number) => void;
  /** Called for a file in an archive that may be a dump but cannot be unpacked. */
  readonly onSkip?: (error: UnreadableFile) => void;
  /** Called with the name of an archive that is cut or damaged after its first dump. */
  readonly onBroken?: (archive: string) => void;
}

type UnpackedFiles = AsyncGenerator<UnpackedFile, void>;

/**
 * The files of a known format in a source, under any compression and in any archives. It throws `NotADump` if there is
 * none. Each decoder is loaded when it is first needed.
 */
export function unpack(source: ByteSource, platform: Platform, options: UnpackOptions = {}): UnpackedFiles {
  return new Unpacker(source, platform, options).files();
}

class Unpacker {
  readonly #source: ByteSource;
  readonly #platform: Platform;
  readonly #options: UnpackOptions;
  #read = 0;
  /** How many bytes have come out of each layer of wrapping, outermost first. */
  readonly #unpacked: number[] = [];

  constructor(source: ByteSource, platform: Platform, options: UnpackOptions) {
    this.#platform = platform;
    this.#options = options;
    this.#source = {
      name: source.name,
      size: source.size,
      close: () => source.close(),
      read: (start, end) => {
        this.#read = Math.min(source.size, this.#read + end - start);
        options.onRead?.(this.#read);
        return source.read(start, end);
      },
    };
  }

  files(): UnpackedFiles {
    return this.#unwrap({ name: this.#source.name, open: () => chunksOf(this.#source), repeatable: true }, []);
  }

  /** `outer` are the wrappings that have been taken off this file. */
  async *#unwrap(file: PackedFile, outer: readonly Wrapping[]): UnpackedFiles {
    enforce('wrappings', outer.length);
    const { name } = file;
    const stream = await peek(this.#limited(file.open(), outer));
    try {
      if (stream.broken && stream.head.length === 0) throw brokenAtStart(name);
      const wrapping = wrappingOf(stream.head);
      if (!wrapping) return yield await this.#identify(file, stream, outer);
      // The library for xz decodes one stream at a time.
      if (wrapping === 'xz' && outer.includes('xz')) throw new UnreadableFile(name, 'it is xz within xz', UNPACK_IT);
      const layers = [...outer, wrapping];
      if (wrapping === 'zip') return yield* this.#unzip(name, stream.chunks, layers);
      if (wrapping === 'tar') {
        const { filesInTar } = await import('./tar.ts');
        return yield* this.#unwrapEach(name, filesInTar(name, stream.chunks), layers);
      }
      // Only the outermost stream is read a second time, since its decoders cannot be in use then.
      const repeatable = file.repeatable && outer.length === 0;
      const packed = { name, open: repeatable ? file.open : () => stream.chunks, repeatable };
      yield* this.#unwrap({ name, open: () => this.#decode(wrapping, packed), repeatable }, layers);
    } finally {
      await stream.close();
    }
  }

  async #identify(file: PackedFile, stream: PeekedStream, outer: readonly Wrapping[]): Promise<UnpackedFile> {
    const { name } = file;
    try {
      return { name, format: identify(stream.head, name), chunks: stream.chunks };
    } catch (refusal) {
      const maySearch = this.#options.search && file.repeatable && !outer.includes('zip');
      const format = maySearch && (await searchForFormat(stream.chunks));
      if (!format) throw refusal;
      await stream.close();
      return { name, format, chunks: this.#limited(file.open(), outer) };
    }
  }

  async *#decode(wrapping: Exclude<Wrapping, 'zip' | 'tar'>, file: PackedFile): Chunks {
    if (wrapping === 'gzip') yield* inflate('gzip', file, this.#platform);
    else if (wrapping === 'xz') yield* (await import('./xz.ts')).unxz(file.open());
    else if (wrapping === 'zstd') yield* (await import('./zstd.ts')).unzstd(file.open());
    else yield* toUtf8(file.open(), wrapping);
  }

  /** A zip archive is read from its end, so one that is itself packed goes into a spool first. */
  async *#unzip(name: string, chunks: Chunks, layers: readonly Wrapping[]): UnpackedFiles {
    const { filesInZip } = await import('./zip.ts');
    if (layers.length === 1) return yield* this.#unwrapEach(name, filesInZip(this.#source, this.#platform), layers);
    const spool = await this.#platform.createSpool(name);
    try {
      try {
        for await (const chunk of chunks) await spool.append(chunk);
      } catch (error) {
        // The archive's own checksums and directory show what is damaged.
        if (!(error instanceof BrokenStream)) throw error;
      }
      yield* this.#unwrapEach(name, filesInZip(spool, this.#platform), layers);
    } finally {
      await spool.close();
    }
  }

  async *#unwrapEach(archive: string, files: AsyncIterable<PackedFile>, layers: readonly Wrapping[]): UnpackedFiles {
    let found = false;
    let refusal: NotADump | undefined;
    try {
      for await (const file of files) {
        try {
          yield* this.#unwrap(file, layers);
          found = true;
        } catch (error) {
          if (!(error instanceof NotADump)) throw error;
          if (error instanceof UnreadableFile) this.#options.onSkip?.((refusal = error));
          else if (file.name === archive) refusal = error;
        }
      }
    } catch (error) {
      if (!(error instanceof BrokenStream)) throw error;
      if (!found) throw brokenAtStart(archive);
      this.#options.onBroken?.(archive);
    }
    if (!found) throw refusal ?? new NotADump(archive, `it is a ${layers.at(-1)} archive with no dump in it`);
  }

  async *#limited(chunks: Chunks, outer: readonly Wrapping[]): Chunks {
    const limit = outer.includes('xz') || outer.includes('zstd') ? 'strongInflation' : 'inflation';
    for await (const chunk of chunks) {
      const unpacked = (this.#unpacked[outer.length] = (this.#unpacked[outer.length] ?? 0) + chunk.length);
      if (unpacked > HARMLESS_SIZE) enforce(limit, unpacked / this.#read);
      yield chunk;
    }
  }
}

const UNPACK_IT = 'Unpack it first.';

function brokenAtStart(name: string): UnreadableFile {
  const advice = 'Copy it again. If it is sound, it was packed with unusual options, so unpack it first.';
  return new UnreadableFile(name, 'its compressed data is cut or damaged at its start', advice);
}

async function* toUtf8(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
}
