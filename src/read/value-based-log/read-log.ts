import { IdealscopeError } from '../../model/errors.ts';
import {
  EMPTY_STACK,
  type RecordedEvent,
  type RecordedThread,
  type Recording,
  type Samples,
  type StackId,
} from '../../model/recording.ts';
import { StackTable } from '../../model/stack-table.ts';
import { grouped, oneLine } from '../../model/text.ts';
import { type ByteSource, chunksOf } from '../source.ts';
import { ENTRY } from './entry.ts';

/** The JFR event that says the same as an entry of the log. */
const VALUE_BASED_EVENT = 'jdk.SyncOnValueBasedClass';

const LONGEST_LINE = 1_000_000;
const DECORATIONS = /^(?:\[[^\]]*\])*/;
const FRAME = /^\s*at ([^\s(]+)\.([^\s(.]+)\(([^)]*)\)/;

const noSamples = (type: string): Samples => ({ type, count: 0, groups: [], forEach: () => {} });

interface Entry {
  readonly className: string;
  readonly start: number;
  readonly frames: number[];
  virtual: boolean;
}

/** Reads what `-XX:DiagnoseSyncOnValueBasedClasses=2` logs. It has lines but no bci, and names no thread. */
export async function readValueBasedLog(name: string, sources: readonly ByteSource[]): Promise<Recording> {
  const stacks = new StackTable();
  const events: RecordedEvent[] = [];
  const threads = new Map<string, RecordedThread>();
  // Threads write their entries at the same time, and only the `tid` decoration tells their lines apart.
  const open = new Map<string | null, Entry>();

  function finish(id: string | null): void {
    const entry = open.get(id);
    if (!entry) return;
    const key = `${id} ${entry.virtual}`;
    const thread = threads.get(key) ?? { name: null, id, virtual: entry.virtual };
    threads.set(key, thread);
    const stack = entry.frames.reduceRight<StackId>((callers, frame) => stacks.push(callers, frame), EMPTY_STACK);
    const fields = { valueBasedClass: entry.className };
    events.push({ type: VALUE_BASED_EVENT, start: entry.start, duration: 0, thread, stack, fields, methods: {} });
  }

  for await (const lines of linesOf(sources)) {
    for (const line of lines) {
      const decorations = DECORATIONS.exec(line)?.[0] ?? '';
      const id = [...decorations.matchAll(/\[(\d+) *\]/g)].at(-1)?.[1] ?? null;
      const className = ENTRY.exec(line)?.[1];
      const frame = FRAME.exec(line.slice(decorations.length));
      const entry = open.get(id);
      if (className) {
        finish(id);
        const start = Math.round(1e9 * Number(/\[(\d+[.,]\d+)s *\]/.exec(decorations)?.[1].replace(',', '.') ?? 0));
        open.set(id, { className, start, frames: [], virtual: false });
      } else if (frame && entry) {
        const [, holder, method, place] = frame;
        const lineNumber = Number(/:(\d+)$/.exec(place)?.[1]) || null;
        entry.frames.push(
          stacks.frame(stacks.method(holder.replaceAll('/', '.'), method, null), null, lineNumber, null),
        );
        entry.virtual ||= holder === 'java.lang.VirtualThread';
      }
    }
  }
  for (const id of open.keys()) finish(id);

  return {
    name,
    origin: null,
    duration: events.reduce((latest, { start }) => Math.max(latest, start), 0),
    eventCounts: new Map([[VALUE_BASED_EVENT, events.length]]),
    samples: noSamples('jdk.ExecutionSample'),
    allocations: noSamples('jdk.ObjectAllocationSample'),
    warnings: [],
    framesOf: (stack) => stacks.framesOf(stack),
    async *readEvents(types) {
      if (types.includes(VALUE_BASED_EVENT)) yield events;
    },
  };
}

async function* linesOf(sources: readonly ByteSource[]): AsyncIterable<string[]> {
  for (const source of sources) {
    const decoder = new TextDecoder();
    let rest = '';
    for await (const chunk of chunksOf(source)) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
      rest = lines.pop() ?? '';
      if (rest.length > LONGEST_LINE) {
        const limit = `the limit of ${grouped(LONGEST_LINE)} characters in one line`;
        throw new IdealscopeError(`Cannot read ${oneLine(source.name)}: it goes beyond ${limit}.`);
      }
      yield lines;
    }
    yield [rest];
  }
}
