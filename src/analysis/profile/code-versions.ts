import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { RecordedEvent, RecordedMethod } from '../../model/recording.ts';
import type { DumpedMethods } from './dumped-methods.ts';
import { compileIdOf, endOf, EVENT_TYPES, succeeded, textField } from './recorded-events.ts';

/** One piece of compiled code of a method. */
export interface CodeVersion {
  readonly compileId: number;
  /** Null if the dump does not have it. */
  readonly compilation: Compilation | null;
  readonly osr: boolean;
  readonly byC1: boolean;
  /** When it could first run. */
  readonly installed: number;
  /** When a trap stopped further calls of it. */
  readonly retired: number;
}

/** The actions of a trap after which its code is not entered again. */
const RETIRING_ACTIONS = ['reinterpret', 'make_not_entrant', 'make_not_compilable'];

/** HotSpot's tiers 1 to 3 are C1's. */
const OPTIMIZING_TIER = 4;

/** When each version of a method's code was live, in a recording and a dump of one run. */
export class CodeVersions {
  readonly #dumped: DumpedMethods;
  readonly #eventsByMethod: ReadonlyMap<RecordedMethod | undefined, readonly RecordedEvent[]>;
  readonly #recordedIds: ReadonlySet<number | null>;
  readonly #retirements = new Map<number | null, number>();
  readonly #versions = new Map<RecordedMethod, readonly CodeVersion[]>();

  /** Takes the events of compilations and deoptimizations, in the order in which they ended. */
  constructor(dumped: DumpedMethods, events: readonly RecordedEvent[]) {
    this.#dumped = dumped;
    const compiled = events.filter(({ type }) => type === EVENT_TYPES.compilation);
    this.#recordedIds = new Set(compiled.map(compileIdOf));
    this.#eventsByMethod = groupBy(compiled.filter(succeeded), ({ methods }) => methods.method);
    for (const event of events.toReversed()) {
      const retires = RETIRING_ACTIONS.includes(textField(event, 'action') ?? '');
      if (retires) this.#retirements.set(compileIdOf(event), event.start);
    }
  }

  /** The versions of a method, oldest first. */
  versionsOf(method: RecordedMethod): readonly CodeVersion[] {
    let versions = this.#versions.get(method);
    if (!versions) this.#versions.set(method, (versions = this.#listVersions(method)));
    return versions;
  }

  #listVersions(method: RecordedMethod): CodeVersion[] {
    const compilations = this.#dumped.compilationsOf(method);
    const byId = new Map<number, CodeVersion>();
    const add = (compileId: number, version: Pick<CodeVersion, 'osr' | 'byC1' | 'installed'>): void => {
      // A compilation that was started again has the same id, and only its last attempt gave code.
      const compilation = compilations.findLast((candidate) => candidate.compileId === compileId) ?? null;
      const retired = this.#retirements.get(compileId) ?? Infinity;
      if (!byId.has(compileId)) byId.set(compileId, { ...version, compileId, compilation, retired });
    };
    for (const event of this.#eventsByMethod.get(method) ?? []) {
      const byC1 = Number(event.fields.compileLevel) < OPTIMIZING_TIER;
      add(compileIdOf(event) ?? 0, { osr: event.fields.isOsr === true, byC1, installed: endOf(event) });
    }
    // A compilation has no event if it was quick or came before the recording. It ran no earlier than its predecessor's end.
    let installed = -Infinity;
    for (const { compileId, osr, phases } of compilations) {
      if (compileId === null || phases.length === 0) continue;
      if (!this.#recordedIds.has(compileId))
        add(compileId, { osr, byC1: false, installed: osr ? -Infinity : installed });
      if (!osr) installed = this.#retirements.get(compileId) ?? installed;
    }
    return [...byId.values()].sort((a, b) => a.compileId - b.compileId);
  }
}

/**
 * The version that most likely ran at a time. A sample does not tell whether its frame was entered by a call or by OSR.
 * New calls take the ordinary version, so that is preferred unless it is C1's, from which a hot loop moves on to OSR code.
 */
export function versionAt(versions: readonly CodeVersion[], time: number): CodeVersion | undefined {
  let ordinary: CodeVersion | undefined;
  let osr: CodeVersion | undefined;
  let latest: CodeVersion | undefined;
  for (const version of versions) {
    if (version.installed > time) continue;
    latest = version;
    if (version.retired < time) continue;
    if (version.osr) osr = version;
    else ordinary = version;
  }
  // A frame that entered some code before it was retired goes on running it.
  return (ordinary?.byC1 && osr?.byC1 === false ? osr : ordinary) ?? osr ?? latest;
}
