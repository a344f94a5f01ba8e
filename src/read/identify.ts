import { IdealscopeError, type Warning } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import { rawText } from './bytes.ts';
import type { Format, GraphFormat } from './format.ts';
import { FORMATS } from './formats.ts';
import { BrokenStream, concatenate, HEAD_SIZE, type Chunks } from './source.ts';

const EMBEDDED_FORMATS = FORMATS.filter(
  (format): format is GraphFormat => format.kind === 'graphs' && !!format.embedded,
);

/** A search looks at this many bytes twice, so that it sees a line that lies across two chunks. */
const OVERLAP = 1 << 12;

const HOW_TO = 'Make a dump with a debug JVM: -XX:PrintIdealGraphLevel=1 -XX:PrintIdealGraphFile=dump.xml';

export class NotADump extends IdealscopeError {
  constructor(file: string, reason: string, advice = HOW_TO) {
    super(`${oneLine(file)} is not a graph dump: ${oneLine(reason)}.\n${advice}`);
  }
}

/** A file that may hold a dump, but cannot be unpacked. In a folder or an archive, it is worth a warning. */
export class UnreadableFile extends NotADump {
  readonly summary: string;

  constructor(file: string, reason: string, advice: string) {
    super(file, reason, advice);
    this.summary = `Cannot read ${oneLine(file)}: ${reason}.`;
  }
}

/** The warning for a file in a folder or an archive that could not be read. */
export function skippedWarning(error: IdealscopeError): Warning {
  return { message: `${error instanceof UnreadableFile ? error.summary : oneLine(error.message)} It is left out.` };
}

const RELATED_FILES: readonly (readonly [RegExp, string])[] = [
  [/<hotspot_log\b|<start_compile_thread\b|<task_queued\b/, 'it is -XX:+LogCompilation output'],
  [/^\s*begin_(compilation|cfg)\b/m, "it is C1's -XX:+PrintCFGToFile output (.cfg), which c1visualizer opens"],
  [
    /A fatal error has been detected by the Java|insufficient memory for the Java Runtime/,
    'it is a crash log (hs_err)',
  ],
  [/^\xca\xfe\xba\xbe/, 'it is a Java class file'],
];

/** The format of a file that starts with these bytes, which have no wrapping left. Throws `NotADump` if it has none. */
export function identify(bytes: Uint8Array, file: string): Format {
  const head = bytes.subarray(0, HEAD_SIZE);
  const certain = FORMATS.find((format) => format.match(head) === 'certain');
  if (certain) return certain;

  const text = rawText(head).replace(/^\xef\xbb\xbf/, '');
  if (/^BZh\d1AY/.test(text)) {
    const advice = 'Unpack it first, or pipe it in: bzip2 -dc FILE | idealscope -';
    throw new UnreadableFile(file, 'it is compressed with bzip2', advice);
  }
  const related = RELATED_FILES.find(([pattern]) => pattern.test(text))?.[1];
  if (related) throw new NotADump(file, text.includes('\0') ? related : withAbsences(related));
  const likely = FORMATS.find((format) => format.match(head) === 'likely');
  if (likely) return likely;
  throw new NotADump(file, describeUnknown(head, text));
}

function describeUnknown(head: Uint8Array, text: string): string {
  if (text.trim() === '') return 'it is empty';
  if (text.includes('\0')) return 'it is a binary file';
  return withAbsences(FORMATS.map((format) => format.explainMismatch?.(head)).find(Boolean) ?? 'it is text');
}

function withAbsences(reason: string): string {
  return [reason, ...EMBEDDED_FORMATS.map(({ embedded }) => embedded?.absence)].join(', and ');
}

/** Searches the whole of a text for a format whose lines may start anywhere. It gives up at the sign of a binary file. */
export async function searchForFormat(chunks: Chunks): Promise<Format | undefined> {
  let previous: Uint8Array = new Uint8Array(0);
  try {
    for await (const chunk of chunks) {
      const window = concatenate([previous, chunk]);
      const found = EMBEDDED_FORMATS.find((format) => format.match(window) !== 'no');
      if (found || chunk.includes(0)) return found;
      previous = window.subarray(-OVERLAP);
    }
  } catch (error) {
    if (!(error instanceof BrokenStream)) throw error;
  }
  return undefined;
}
