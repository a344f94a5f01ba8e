import { qualifiedName, type Recording } from '../../model/recording.ts';

export interface HotMethod {
  readonly method: string;
  /** The samples whose top frame is in it. */
  readonly samples: number;
  /** The samples that have it anywhere on their stack. */
  readonly total: number;
}

export interface HotPosition {
  readonly method: string;
  readonly bci: number | null;
  readonly line: number | null;
  readonly samples: number;
  /** The samples by the type of their top frame. */
  readonly types: Map<string, number>;
}

/** What a recording says with no dump. Each list has its largest count first. */
export interface HotSpots {
  readonly methods: readonly HotMethod[];
  /** The top frames, by method and bci. */
  readonly positions: readonly HotPosition[];
  /** Every frame of every sample, by type. */
  readonly frameTypes: ReadonlyMap<string, number>;
  readonly threads: ReadonlyMap<string, number>;
  readonly withoutStack: number;
}

/** How a frame's type is shown where the recording gives none. */
export const NO_FRAME_TYPE = '(no type)';

type Counting<T> = { -readonly [Name in keyof T]: T[Name] };

export function addTo<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function largestFirst<Key>(counts: ReadonlyMap<Key, number>): Map<Key, number> {
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

export function hotSpotsOf(recording: Recording): HotSpots {
  const methods = new Map<string, Counting<HotMethod> & { lastGroup?: object }>();
  const positions = new Map<string, Counting<HotPosition>>();
  const frameTypes = new Map<string, number>();
  const threads = new Map<string, number>();
  const names = new Map<object, string>();
  let withoutStack = 0;
  for (const group of recording.samples.groups) {
    const { stack, thread, count } = group;
    addTo(threads, thread?.name ?? '(unnamed)', count);
    const frames = recording.framesOf(stack);
    if (frames.length === 0) withoutStack += count;
    frames.forEach(({ method: recorded, bci, line, type }, depth) => {
      addTo(frameTypes, type ?? NO_FRAME_TYPE, count);
      const method = names.get(recorded) ?? qualifiedName(recorded);
      names.set(recorded, method);
      let hot = methods.get(method);
      if (!hot) methods.set(method, (hot = { method, samples: 0, total: 0 }));
      // A recursive method is on the stack several times.
      if (hot.lastGroup !== group) hot.total += count;
      hot.lastGroup = group;
      if (depth > 0) return;
      hot.samples += count;
      let position = positions.get(`${method}@${bci}`);
      if (!position)
        positions.set(`${method}@${bci}`, (position = { method, bci, line, samples: 0, types: new Map() }));
      position.samples += count;
      addTo(position.types, type ?? NO_FRAME_TYPE, count);
    });
  }
  return {
    methods: [...methods.values()]
      .map(({ method, samples, total }) => ({ method, samples, total }))
      .sort((a, b) => b.samples - a.samples || b.total - a.total),
    positions: [...positions.values()].sort((a, b) => b.samples - a.samples),
    frameTypes: largestFirst(frameTypes),
    threads: largestFirst(threads),
    withoutStack,
  };
}
