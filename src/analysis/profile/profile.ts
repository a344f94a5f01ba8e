import type { PropertyLayer } from '../../dialect/annotated-phase.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { Warning } from '../../model/errors.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import {
  EMPTY_STACK,
  type RecordedEvent,
  type Recording,
  type StackFrame,
  type StackId,
} from '../../model/recording.ts';
import { CodeVersions } from './code-versions.ts';
import { CompilerWork } from './compiler-work.ts';
import { countSamples, NO_COUNTS, type SampleCounts } from './count-samples.ts';
import { FRAME_TYPES, type FrameQuality, frameQualityOf } from './frames.ts';
import { listSites } from './list-sites.ts';
import { nodePositionsIn } from './node-positions.ts';
import { PhaseSamples } from './phase-samples.ts';
import { type PlaceAt, StackPlacer } from './place-stack.ts';
import { collectEvents, compileIdOf, EVENT_TYPES } from './recorded-events.ts';
import { chooseRun, type RunMatch } from './same-run.ts';
import { describeMark, type EventPlace, nodesOfSite, type Site, SITE_PROPERTIES, type SiteKind } from './sites.ts';
import { warningsOf } from './warnings.ts';

/** Its groups of nodes have 0 samples, where without a recording they have no figure. */
const NOTHING_RECORDED: PropertyLayer = new Map(
  ['samples', 'estimated_samples', 'estimated_percent'].map((name) => [name, () => undefined]),
);

interface Parts {
  readonly recording: Recording;
  readonly compilations: readonly Compilation[];
  readonly quality: FrameQuality;
  readonly run: RunMatch;
  readonly placer: StackPlacer;
  readonly counts: SampleCounts;
  readonly warnings: readonly Warning[];
}

/** Lays a recording over the compilations of a dump, of which there may be none. */
export async function joinProfile(recording: Recording, given: readonly Compilation[]): Promise<Profile> {
  const quality = await frameQualityOf(recording);
  const types = given.length > 0 ? [EVENT_TYPES.compilation, EVENT_TYPES.deoptimization] : [];
  const events = await collectEvents(recording, types);
  const { compilations, dumped, run } = await chooseRun({ recording, quality, events }, given);
  const placer = new StackPlacer(dumped, quality, run.kind === 'same' ? new CodeVersions(dumped, events) : null);
  const counts = given.length > 0 ? await countSamples(recording, placer) : NO_COUNTS;
  const warnings = await warningsOf({ recording, compilations, quality, run, dumped });
  return new Profile({ recording, compilations, quality, run, placer, counts, warnings });
}

/** A recording joined with a dump. */
export class Profile {
  readonly recording: Recording;
  readonly compilations: readonly Compilation[];
  readonly quality: FrameQuality;
  readonly run: RunMatch;
  readonly counts: SampleCounts;
  /** The recording's own, and what makes the join less exact. */
  readonly warnings: readonly Warning[];
  readonly #placer: StackPlacer;
  readonly #byCompileId: ReadonlyMap<number | null, Compilation>;
  readonly #phases = new WeakMap<Phase, PhaseSamples>();
  readonly #samplePlaces = new Map<StackId, PlaceAt>();
  readonly #sitePlaces = new Map<StackId, PlaceAt>();
  #work?: Promise<CompilerWork>;
  #sites?: Promise<readonly Site[]>;

  constructor(parts: Parts) {
    this.recording = parts.recording;
    this.compilations = parts.compilations;
    this.quality = parts.quality;
    this.run = parts.run;
    this.counts = parts.counts;
    this.warnings = parts.warnings;
    this.#placer = parts.placer;
    const numbered = parts.run.kind === 'same' ? parts.compilations.filter(({ compileId }) => compileId !== null) : [];
    this.#byCompileId = new Map(numbered.map((compilation) => [compilation.compileId, compilation]));
  }

  /** The samples in a compilation's code. No sample is in two compilations. */
  samplesOf(compilation: Compilation): number {
    return this.counts.compilations.get(compilation)?.samples ?? 0;
  }

  /** The compilations that have samples, the hottest first. */
  get hottest(): Compilation[] {
    return [...this.counts.compilations.keys()];
  }

  /** A compilation's samples on the nodes of one of its phases. */
  async samplesOnPhase(compilation: Compilation, position: number): Promise<PhaseSamples> {
    const nodes = await nodePositionsIn(compilation, position);
    const { phase } = nodes;
    let samples = this.#phases.get(phase);
    if (samples) return samples;
    const rules = {
      inliningMayDiffer: this.run.kind !== 'same',
      interpreted: this.quality.interpreterOnly,
      entryIsZero: this.quality.asyncProfiler,
      recordingSamples: this.recording.samples.count,
    };
    samples = new PhaseSamples(nodes, this.counts.compilations.get(compilation)?.positions ?? [], rules);
    this.#phases.set(phase, samples);
    return samples;
  }

  /** The properties that the recording lays over a phase: its samples, and marks on the nodes that events point at. */
  async layerOf(compilation: Compilation, position: number): Promise<PropertyLayer> {
    const sites = (await this.sites()).filter(({ place }) => place?.compilation === compilation);
    // Finding positions reads earlier phases, which a search through a large dump should be spared.
    if (sites.length === 0 && this.samplesOf(compilation) === 0) return NOTHING_RECORDED;
    const samples = await this.samplesOnPhase(compilation, position);
    const marks = sites.flatMap((site) => nodesOfSite(samples.nodes, site).map((row) => ({ row, site })));
    const byRow = groupBy(marks, ({ row }) => row);
    const sitesAt = (row: NodeRow): Site[] => byRow.get(row)?.map(({ site }) => site) ?? [];
    const layer = new Map(samples.layer);
    for (const [kind, name] of Object.entries(SITE_PROPERTIES) as [SiteKind, string][]) {
      layer.set(name, (row) => {
        const count = sitesAt(row).reduce((sum, site) => sum + (site.kind === kind ? site.count : 0), 0);
        return count > 0 ? String(count) : undefined;
      });
    }
    return layer.set('events', (row) => sitesAt(row).map(describeMark).join('\n') || undefined);
  }

  /** Phase times, compile times and inlining failures. They are empty unless the recording is of the dump's run. */
  compilerWork(): Promise<CompilerWork> {
    return (this.#work ??= CompilerWork.read(this.recording, this.run.kind === 'same' ? this.compilations : []));
  }

  /** The sites of all kinds, the most frequent first. */
  sites(): Promise<readonly Site[]> {
    return (this.#sites ??= listSites(this.recording, this.#placer, (event) => this.placeEvent(event)));
  }

  /** The next compilation of the same method, which takes over after a deoptimization. */
  successorOf({ name, position }: Compilation): Compilation | null {
    const later = this.compilations.filter((other) => other.name === name && other.position > position);
    return later.find(({ osr }) => !osr) ?? later.at(0) ?? null;
  }

  /** The compilation and position that an event's stack points at. */
  async placeEvent(event: RecordedEvent): Promise<EventPlace | null> {
    if (this.compilations.length === 0) return null;
    if (event.type === EVENT_TYPES.deoptimization && this.run.kind === 'same') {
      const compilation = this.#byCompileId.get(compileIdOf(event));
      return compilation ? { compilation, path: this.#pathOfTrap(event) } : null;
    }
    if (event.stack === EMPTY_STACK) return null;
    const isSample = event.type === this.recording.samples.type;
    const known = isSample ? this.#samplePlaces : this.#sitePlaces;
    let placeAt = known.get(event.stack);
    if (!placeAt) {
      const frames = this.recording.framesOf(event.stack);
      placeAt = await (isSample ? this.#placer.placeSample(frames) : this.#placer.placeSite(frames));
      known.set(event.stack, placeAt);
    }
    const place = placeAt(event.start);
    return typeof place === 'string' ? null : place;
  }

  #pathOfTrap({ stack, methods: { method }, fields }: RecordedEvent): StackFrame[] {
    const frames = this.recording.framesOf(stack);
    if (frames.length > 0) return frames.slice(0, frames.findIndex(({ type }) => type !== FRAME_TYPES.inlined) + 1);
    return method ? [{ method, bci: Number(fields.bci), line: null, type: null }] : [];
  }
}
