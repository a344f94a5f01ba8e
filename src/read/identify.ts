import { IdealscopeError } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import { rawText } from './bytes.ts';
import type { Format } from './format.ts';
import { FORMATS } from './formats.ts';
import { HEAD_SIZE } from './source.ts';

type Wrapping = 'gzip' | 'zip' | 'utf-16le' | 'utf-16be';

const HOW_TO = 'Make a dump with a debug JVM: -XX:PrintIdealGraphLevel=1 -XX:PrintIdealGraphFile=dump.xml';

export class NotADump extends IdealscopeError {
  constructor(file: string, reason: string, advice = HOW_TO) {
    super(`${oneLine(file)} is not a graph dump: ${oneLine(reason)}.\n${advice}`);
  }
}

export function wrappingOf(head: Uint8Array): Wrapping | undefined {
  const [a, b, c, d] = head;
  if (a === 0x1f && b === 0x8b) return 'gzip';
  if (a === 0x50 && b === 0x4b && c === 3 && d === 4) return 'zip';
  if ((a === 0xff && b === 0xfe) || (a === 0x3c && b === 0 && c > 0 && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b === 0x3c && c === 0)) return 'utf-16be';
  return undefined;
}

const OTHER_COMPRESSION: readonly (readonly [magic: string, program: string])[] = [
  ['\xfd7zXZ', 'xz'],
  ['BZh', 'bzip2'],
  ['\x28\xb5\x2f\xfd', 'zstd'],
];

const RELATED_FILES: readonly (readonly [RegExp, string])[] = [
  [/<hotspot_log\b|<start_compile_thread\b|<task_queued\b/, 'it is -XX:+LogCompilation output'],
  [/^\s*begin_(compilation|cfg)\b/m, "it is C1's -XX:+PrintCFGToFile output (.cfg), which c1visualizer opens"],
  [
    /A fatal error has been detected by the Java|insufficient memory for the Java Runtime/,
    'it is a crash log (hs_err)',
  ],
  [/^ *\d+[ \t]+\w+[ \t]+===[ \t].*\[\[/m, 'it is -XX:+PrintIdeal text'],
  [/^\xca\xfe\xba\xbe/, 'it is a Java class file'],
  [/^.{257}ustar/s, 'it is a tar archive; unpack it and open the folder'],
];

/** The format of a file that starts with these bytes, which have no wrapping left. Throws `NotADump` if it has none. */
export function identify(bytes: Uint8Array, file: string): Format {
  const head = bytes.subarray(0, HEAD_SIZE);
  const certain = FORMATS.find((format) => format.match(head) === 'certain');
  if (certain) return certain;

  const text = rawText(head).replace(/^\xef\xbb\xbf/, '');
  const program = OTHER_COMPRESSION.find(([magic]) => text.startsWith(magic))?.[1];
  if (program) {
    throw new NotADump(
      file,
      `it is compressed with ${program}`,
      `Unpack it first, or pipe it in: ${program} -dc FILE | idealscope -`,
    );
  }
  const related = RELATED_FILES.find(([pattern]) => pattern.test(text))?.[1];
  if (related) throw new NotADump(file, related);
  const likely = FORMATS.find((format) => format.match(head) === 'likely');
  if (likely) return likely;
  throw new NotADump(file, describeUnknown(head, text));
}

function describeUnknown(head: Uint8Array, text: string): string {
  if (text.trim() === '') return 'it is empty';
  if (text.includes('\0')) return 'it is a binary file';
  return FORMATS.map((format) => format.explainMismatch?.(head)).find(Boolean) ?? 'it is text of an unknown kind';
}
