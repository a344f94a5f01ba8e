import type { PhaseEntry } from '../model/dump.ts';
import type { Phase } from '../model/phase.ts';

/** What the titles of a compilation's phases tell about how far the compiler got. */
export interface Pipeline {
  /** Whether a compilation that reaches this phase has done all the work that a dump shows. */
  isFinal(title: string): boolean;
  /** Whether the compiler dumps this phase when it gives up. */
  isFailure(title: string): boolean;
  /** Whether the compiler dumps this phase before it has built the whole graph. */
  isHalfBuilt?(title: string): boolean;
  /** Why the compiler gave up, where the phase that it then dumped tells. */
  causeOfFailure?(phase: Phase): string | undefined;
  /** Why the compiler starts again when it stops after this phase and dumps no failure. */
  causeOfRestart?(title: string): string | undefined;
  /** The phase that the compiler's own tests call by a name such as `BEFORE_MATCHING`. */
  phaseByTestName?(phases: readonly PhaseEntry[], name: string): PhaseEntry | undefined;
}

/** The position of the phase at which a first look at a compilation starts: the first whole graph, or else the first. */
export function firstWholePhase({ isHalfBuilt }: Pipeline, phases: readonly PhaseEntry[]): number {
  return phases.find(({ name, incomplete }) => !incomplete && !isHalfBuilt?.(name))?.position ?? 1;
}
