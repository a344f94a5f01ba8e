import { dialectOf } from '../../dialect/registry.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { RecordedEvent, RecordedMethod, Recording } from '../../model/recording.ts';
import { DumpedMethods } from './dumped-methods.ts';
import { FRAME_TYPES, type FrameQuality } from './frames.ts';
import { collectEvents, compileIdOf, EVENT_TYPES } from './recorded-events.ts';

/** Whether a recording and a dump are of one run of the JVM. Only then do their compile ids agree. */
export type RunMatch =
  | { readonly kind: 'same' | 'unknown' }
  /** `reason` completes the sentence "It is of another run, since…". */
  | { readonly kind: 'other'; readonly reason: string };

export interface RunEvidence {
  readonly recording: Recording;
  readonly quality: FrameQuality;
  readonly compilations: readonly Compilation[];
  readonly dumped: DumpedMethods;
  /** The events that name a compilation and its method. */
  readonly events: readonly RecordedEvent[];
}

/** A dump gives its time to the second, and a clock may be set while a program runs. */
const CLOCK_TOLERANCE = 2000;

/** Dumps of several runs may be open, for a comparison. The recording goes over its own run, or else over the first. */
export async function chooseRun(
  recorded: Omit<RunEvidence, 'compilations' | 'dumped'>,
  given: readonly Compilation[],
): Promise<RunEvidence & { readonly run: RunMatch }> {
  const processIds = new Map<string, string | null>();
  for (const [file, [first]] of groupBy(given, ({ file }) => file)) {
    processIds.set(file, dialectOf(first).runFactsOf?.(await first.readProperties()).processId ?? null);
  }
  const runs = given.length > 0 ? groupBy(given, ({ file }) => processIds.get(file)).values() : [[]];
  const matches = [];
  for (const compilations of runs) {
    const evidence = { ...recorded, compilations, dumped: new DumpedMethods(compilations) };
    matches.push({ ...evidence, run: await matchRuns(evidence) });
  }
  return matches.find(({ run }) => run.kind === 'same') ?? matches[0];
}

async function matchRuns(evidence: RunEvidence): Promise<RunMatch> {
  const { recording, quality, compilations } = evidence;
  if (compilations.length === 0) return { kind: 'unknown' };
  const other = (reason: string): RunMatch => ({ kind: 'other', reason });
  if (quality.interpreterOnly) return other('no compiled code ran in it');

  const [first] = compilations;
  const facts = dialectOf(first).runFactsOf?.(await first.readProperties());
  const pid = (await collectEvents(recording, ['jdk.JVMInformation'])).at(0)?.fields.pid;
  if (pid && facts?.processId && String(pid) !== facts.processId) {
    return other(`it is of process ${pid} and the dump of process ${facts.processId}`);
  }
  const end = (recording.origin ?? Infinity) + recording.duration / 1e6;
  if (facts?.startTime && recording.duration > 0 && facts.startTime > end + CLOCK_TOLERANCE) {
    return other("it ended before the dump's JVM started");
  }
  if (quality.hasC1Frames && facts?.tiered === false) return other("C1 compiled in it, and not in the dump's JVM");
  return matchCompileIds(evidence);
}

function matchCompileIds({ recording, compilations, dumped, events }: RunEvidence): RunMatch {
  const dumpedIds = new Set(compilations.map(({ compileId }) => compileId));
  let agreeing = 0;
  let differing = 0;
  for (const event of events) {
    const id = compileIdOf(event);
    const method = compiledMethodOf(recording, event);
    if (id === null || !method || !dumpedIds.has(id)) continue;
    if (dumped.compilationsOf(method).some(({ compileId }) => compileId === id)) agreeing++;
    else differing++;
  }
  if (agreeing > differing) return { kind: 'same' };
  return differing > 0 ? { kind: 'other', reason: 'its compile ids stand for other methods' } : { kind: 'unknown' };
}

/** The method of the compilation that an event is about. A deoptimization names the inlined method that trapped. */
function compiledMethodOf(recording: Recording, event: RecordedEvent): RecordedMethod | undefined {
  if (event.type === EVENT_TYPES.compilation) return event.methods.method;
  return recording.framesOf(event.stack).find(({ type }) => type !== FRAME_TYPES.inlined)?.method;
}
