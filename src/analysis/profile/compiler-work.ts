// What a recording's compiler events tell about the compilations in a dump of the same run.
import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { Fields, RecordedEvent, RecordedMethod, Recording } from '../../model/recording.ts';
import { collectEvents, compileIdOf, endOf, EVENT_TYPES, textField } from './recorded-events.ts';

/** A call that the compiler did not inline. */
export interface InliningFailure {
  readonly caller: RecordedMethod;
  readonly bci: number;
  /** Such as `java.util.HashMap.resize`. */
  readonly callee: string;
  readonly reason: string;
}

/** The compiler's work on one compilation. Times are in nanoseconds, and null where the recording does not tell. */
export interface CompilationWork {
  /** The sum of its phases, or without those the whole compilation, which includes the printing of the dump. */
  readonly compileTime: number | null;
  /** For each of the dump's phases, the time since the one before it. */
  readonly phaseTimes: readonly (number | null)[];
  /** Why it gave up. */
  readonly failure: string | null;
  readonly notInlined: readonly InliningFailure[];
}

/** The phase of a dump, and of the compiler, during which something happened. */
export interface Moment {
  readonly compilation: Compilation;
  /** The position of the first phase that was dumped afterwards. */
  readonly phase: number | null;
  /** The compiler's own phase, which the dump's level may have left out. */
  readonly step: string | null;
}

interface Timeline {
  readonly compilation: Compilation;
  readonly events: readonly RecordedEvent[];
  readonly steps: readonly RecordedEvent[];
  /** For each of the dump's phases, the index of its step. */
  readonly stepOfPhase: readonly (number | null)[];
}

export class CompilerWork {
  readonly #timelines = new Map<number | null, Timeline>();
  /** The events that span a compilation or a part of it, by thread and in the order in which they ended. */
  readonly #spans: ReadonlyMap<unknown, readonly RecordedEvent[]>;

  static async read(recording: Recording, compilations: readonly Compilation[]): Promise<CompilerWork> {
    const ids = new Set(compilations.flatMap(({ compileId }) => compileId ?? []));
    const types = [EVENT_TYPES.compilation, EVENT_TYPES.failure, EVENT_TYPES.phase, EVENT_TYPES.inlining];
    const isNeeded = (event: RecordedEvent): boolean =>
      ids.has(compileIdOf(event) ?? NaN) && !(event.type === EVENT_TYPES.inlining && event.fields.succeeded);
    return new CompilerWork(compilations, ids.size === 0 ? [] : await collectEvents(recording, types, isNeeded));
  }

  private constructor(compilations: readonly Compilation[], events: readonly RecordedEvent[]) {
    const byId = groupBy(events, compileIdOf);
    // A compilation that was started again has one id for all attempts. The last has the events of all.
    for (const compilation of compilations) {
      const own = byId.get(compilation.compileId) ?? [];
      const steps = own.filter(({ type }) => type === EVENT_TYPES.phase);
      const stepOfPhase = alignPhases(compilation, steps);
      this.#timelines.set(compilation.compileId, { compilation, events: own, steps, stepOfPhase });
    }
    const spans = events.filter(({ type }) => type === EVENT_TYPES.compilation || type === EVENT_TYPES.phase);
    this.#spans = groupBy(spans, ({ thread }) => thread);
  }

  workOf(compilation: Compilation): CompilationWork {
    const timeline = this.#timelines.get(compilation.compileId);
    const { events = [], steps = [], stepOfPhase = [] } = timeline?.compilation === compilation ? timeline : {};
    const timeOf = (some: readonly RecordedEvent[]): number => some.reduce((sum, { duration }) => sum + duration, 0);
    let next = 0;
    const phaseTimes = compilation.phases.map((_, index) => {
      const step = stepOfPhase[index] ?? null;
      return step === null ? null : timeOf(steps.slice(next, (next = step + 1)));
    });
    const whole = events.find(({ type }) => type === EVENT_TYPES.compilation);
    const failure = events.findLast(({ type }) => type === EVENT_TYPES.failure);
    return {
      compileTime: steps.length > 0 ? timeOf(steps) : (whole?.duration ?? null),
      phaseTimes,
      failure: failure ? textField(failure, 'failureMessage') : null,
      notInlined: inliningFailures(events),
    };
  }

  /** The compilation that an event names by its id, or that its thread was working on, and the phase at that time. */
  momentOf(event: RecordedEvent): Moment | null {
    const time = endOf(event);
    const timeline = this.#timelines.get(compileIdOf(event) ?? this.#compileIdOnThread(event) ?? NaN);
    if (!timeline) return null;
    const { compilation, steps, stepOfPhase } = timeline;
    const step = firstEndingFrom(steps, time);
    const phase = stepOfPhase.findIndex((index) => index !== null && index >= step);
    return {
      compilation,
      phase: phase < 0 ? null : phase + 1,
      step: step < steps.length ? textField(steps[step], 'phase') : null,
    };
  }

  #compileIdOnThread(event: RecordedEvent): number | null {
    const spans = (event.thread && this.#spans.get(event.thread)) || [];
    const next = spans.at(firstEndingFrom(spans, endOf(event)));
    const events = next ? (this.#timelines.get(compileIdOf(next))?.events ?? []) : [];
    const start = (events.find(({ type }) => type === EVENT_TYPES.compilation) ?? events.at(0))?.start ?? Infinity;
    return next && start <= event.start ? compileIdOf(next) : null;
  }
}

/** The index of the first event that ends at or after a time; their number if none does. */
function firstEndingFrom(events: readonly RecordedEvent[], time: number): number {
  let low = 0;
  for (let high = events.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (endOf(events[middle]) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds the event of each phase. A title is the event's name, maybe with a repeat number, a node and a callee. */
function alignPhases({ phases }: Compilation, steps: readonly RecordedEvent[]): (number | null)[] {
  const byName = groupBy(steps.keys(), (index) => textField(steps[index], 'phase')?.toLowerCase());
  let last = -1;
  return phases.map(({ name }) => {
    const title = name
      .toLowerCase()
      .split(/: | - /)[0]
      .trim();
    const [, stem, repeat] = /^(.*) (\d+)$/.exec(title) ?? [];
    const whole = byName.get(name.toLowerCase()) ?? byName.get(title);
    const numbered = whole ? undefined : byName.get(stem)?.[Number(repeat) - 1];
    const step =
      numbered !== undefined && numbered > last ? numbered : (whole ?? byName.get(stem))?.find((index) => index > last);
    last = step ?? last;
    return step ?? null;
  });
}

function inliningFailures(events: readonly RecordedEvent[]): InliningFailure[] {
  const failures = new Map<string, InliningFailure>();
  for (const event of events) {
    const { caller } = event.methods;
    if (event.type !== EVENT_TYPES.inlining || !caller) continue;
    const { type, name } = (event.fields.callee ?? {}) as Fields;
    const callee = `${type}.${name}`.replaceAll('/', '.');
    const failure = { caller, bci: Number(event.fields.bci), callee, reason: textField(event, 'message') ?? '' };
    failures.set(JSON.stringify(failure), failure);
  }
  return [...failures.values()];
}
