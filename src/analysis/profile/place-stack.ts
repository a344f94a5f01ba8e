import type { Compilation } from '../../model/dump.ts';
import type { StackFrame } from '../../model/recording.ts';
import { type CodeVersions, versionAt } from './code-versions.ts';
import type { DumpedMethods } from './dumped-methods.ts';
import { FRAME_TYPES, type FrameQuality, isJavaFrame } from './frames.ts';

/** Why a sample is in none of a dump's compilations. */
export type UnplacedReason = 'interpreted' | 'c1' | 'notInDump' | 'outsideJava' | 'noStack';

/** Where in a dump a stack was. */
export interface StackPlacement {
  readonly compilation: Compilation;
  /** The top Java frame and its callers, as far as the compiled method. */
  readonly path: readonly StackFrame[];
  /** Whether the thread was in native code, the JVM or the kernel, which the top of the path had called. */
  readonly native: boolean;
  /** Whether the bci at the top of the path is of no use, so that only its method is known. */
  readonly byMethod: boolean;
}

/** Where a stack was at a time. The same place is always the same object. */
export type PlaceAt = (time: number) => StackPlacement | UnplacedReason;

/** Finds the compilation whose code a stack was in. */
export class StackPlacer {
  readonly #dumped: DumpedMethods;
  readonly #quality: FrameQuality;
  readonly #versions: CodeVersions | null;

  /** `versions` is null unless the recording and the dump are of one run. */
  constructor(dumped: DumpedMethods, quality: FrameQuality, versions: CodeVersions | null) {
    this.#dumped = dumped;
    this.#quality = quality;
    this.#versions = versions;
  }

  /** Places a sample, which is in a compilation only if optimized code ran, or if the JVM had only an interpreter. */
  async placeSample(stack: readonly StackFrame[]): Promise<PlaceAt> {
    const top = stack.findIndex(isJavaFrame);
    if (top < 0) return () => (stack.length === 0 ? 'noStack' : 'outsideJava');
    const frames = stack.slice(top);
    await this.#dumped.readTrees(frames);
    const { interpreterOnly, marksInlining, zero } = this.#quality;
    const compiled = frames.findIndex(({ type }) => type !== FRAME_TYPES.inlined);
    const type = frames.at(compiled)?.type;
    if (type === FRAME_TYPES.interpreted && !interpreterOnly) return () => 'interpreted';
    if (type === FRAME_TYPES.c1) return () => 'c1';

    const details = { native: top > 0, byMethod: zero && top === 0 && !frames[0].bci };
    const isExact = marksInlining && !interpreterOnly && compiled >= 0;
    const guess = this.#versions && isExact ? null : this.#bestFit(frames, isExact ? compiled : null);
    const root = this.#versions && isExact ? compiled : guess?.root;
    if (root === undefined) return () => 'notInDump';
    const path = frames.slice(0, root + 1);
    if (!this.#versions) {
      const placement = guess ? { compilation: guess.compilation, path, ...details } : 'notInDump';
      return () => placement;
    }
    const versions = this.#versions.versionsOf(frames[root].method);
    const places = new Map(
      versions.map((version): [unknown, StackPlacement | UnplacedReason] => {
        const { compilation, byC1 } = version;
        return [version, compilation ? { compilation, path, ...details } : byC1 ? 'c1' : 'notInDump'];
      }),
    );
    // Compiled code that ran before the optimizing compiler had finished is C1's.
    const before = versions.some(({ compilation }) => compilation) ? 'c1' : 'notInDump';
    return (time) => places.get(versionAt(versions, time)) ?? before;
  }

  /** Places the site of an event, such as a lock. A site is in a compilation even while the interpreter runs it. */
  async placeSite(stack: readonly StackFrame[]): Promise<PlaceAt> {
    const frames = stack.slice(Math.max(0, stack.findIndex(isJavaFrame)));
    const isTyped = frames.some(({ type }) => type !== null);
    const placeAt = isTyped ? await this.placeSample(stack) : (): UnplacedReason => 'notInDump';
    await this.#dumped.readTrees(frames);
    const fit = this.#bestFit(frames, null);
    const path = frames.slice(0, (fit?.root ?? 0) + 1);
    const otherwise = fit && { compilation: fit.compilation, path, native: false, byMethod: false };
    return (time) => {
      const place = placeAt(time);
      return typeof place === 'string' ? (otherwise ?? place) : place;
    };
  }

  /**
   * Chooses among compilations that may inline differently from the recorded code, which had `frames[compiled]` as its
   * compiled method if that is known. The best holds all frames from its own to the top, and as many of them as the
   * recorded code did. Failing that, it is one that calls what the recorded code had inlined.
   */
  #bestFit(frames: readonly StackFrame[], compiled: number | null): { compilation: Compilation; root: number } | null {
    const all = [...frames.keys()];
    const inlined = compiled === null ? [] : all.slice(0, compiled + 1);
    const roots = compiled === null ? all.reverse() : [...inlined.toReversed(), ...all.slice(compiled + 1)];
    for (const root of roots) {
      const holdsTop = (candidate: Compilation): boolean => this.#dumped.inlinedDepth(candidate, frames, root) > root;
      const compilation = finalVersion(this.#dumped.compilationsOf(frames[root].method).filter(holdsTop));
      if (compilation) return { compilation, root };
    }
    for (const root of inlined) {
      const compilation = finalVersion(this.#dumped.compilationsOf(frames[root].method));
      if (compilation) return { compilation, root };
    }
    return null;
  }
}

/** The compilation that a long run ends up with: the last that has a graph, and not an OSR one if there is another. */
function finalVersion(compilations: readonly Compilation[]): Compilation | undefined {
  const withGraphs = compilations.filter(({ phases }) => phases.length > 0);
  return withGraphs.findLast(({ osr }) => !osr) ?? withGraphs.at(-1);
}
