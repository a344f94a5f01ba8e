import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { RecordedMethod, Recording, StackId } from '../../model/recording.ts';
import { type SampledPosition, sumOf } from './phase-samples.ts';
import type { PlaceAt, StackPlacement, StackPlacer, UnplacedReason } from './place-stack.ts';

export interface PlacedStack {
  readonly stack: StackId;
  readonly place: StackPlacement;
  readonly samples: number;
}

export interface CompilationSamples {
  readonly samples: number;
  /** The hottest first. */
  readonly positions: readonly SampledPosition[];
}

/** Where the samples of a recording were. Each is counted once: in a compilation, or under a reason. */
export interface SampleCounts {
  /** The compilations that have samples, the hottest first. */
  readonly compilations: ReadonlyMap<Compilation, CompilationSamples>;
  readonly unplaced: Readonly<Record<UnplacedReason, number>>;
  /** The sampled stacks that are in a compilation. One stack may be in several, at different times. */
  readonly placedStacks: readonly PlacedStack[];
}

export const UNPLACED_LABELS: Readonly<Record<UnplacedReason, string>> = {
  interpreted: 'in the interpreter',
  c1: "in C1's code",
  notInDump: 'in methods that are not in the dump',
  outsideJava: 'in threads with no Java frame',
  noStack: 'with no stack',
};

/** The counts of a recording that has no dump. */
export const NO_COUNTS: SampleCounts = {
  compilations: new Map(),
  unplaced: { interpreted: 0, c1: 0, notInDump: 0, outsideJava: 0, noStack: 0 },
  placedStacks: [],
};

export async function countSamples(recording: Recording, placer: StackPlacer): Promise<SampleCounts> {
  const { groups } = recording.samples;
  const byStack = new Map<StackId, PlaceAt>();
  for (const { stack } of groups) {
    if (!byStack.has(stack)) byStack.set(stack, await placer.placeSample(recording.framesOf(stack)));
  }
  const placers = groups.map(({ stack }) => byStack.get(stack) as PlaceAt);
  const unplaced = { ...NO_COUNTS.unplaced };
  const placed = new Map<StackPlacement, PlacedStack & { samples: number }>();
  recording.samples.forEach((group, time) => {
    const place = placers[group](time);
    if (typeof place === 'string') return void unplaced[place]++;
    const known = placed.get(place);
    if (known) known.samples++;
    else placed.set(place, { place, stack: groups[group].stack, samples: 1 });
  });

  const compilations = [...groupBy(placed.values(), ({ place }) => place.compilation)].map(([compilation, places]) => {
    const samples = sumOf(places);
    return [compilation, { samples, positions: mergePositions(places) }] as const;
  });
  return {
    compilations: new Map(compilations.sort((a, b) => b[1].samples - a[1].samples)),
    unplaced,
    placedStacks: [...placed.values()],
  };
}

/** Stacks that differ only beyond the compiled method, or in their native frames, are at one position. */
function mergePositions(places: readonly PlacedStack[]): SampledPosition[] {
  const numbers = new Map<RecordedMethod, number>();
  const numberOf = (method: RecordedMethod): number | undefined =>
    numbers.get(method) ?? numbers.set(method, numbers.size).get(method);
  const keyOf = ({ path, byMethod }: StackPlacement): string =>
    `${byMethod} ${path.map(({ method, bci }) => `${numberOf(method)}@${bci}`).join(' ')}`;
  return [...groupBy(places, ({ place }) => keyOf(place)).values()]
    .map((same) => {
      const { path, byMethod } = same[0].place;
      const native = sumOf(same.filter(({ place }) => place.native));
      return { path, byMethod, samples: sumOf(same), native, stacks: same.map(({ stack }) => stack) };
    })
    .sort((a, b) => b.samples - a.samples);
}
