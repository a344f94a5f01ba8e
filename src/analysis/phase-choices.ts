// What the words mean by which options and rules name phases.
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation, PhaseEntry } from '../model/dump.ts';

/** The phases that `last`, a position, a title, a name such as `BEFORE_MATCHING` or a part of a title stands for. */
export function phasesNamed(compilation: Compilation, choice: string): readonly PhaseEntry[] {
  const { phases } = compilation;
  const title = choice.toLowerCase();
  if (title === 'last') return phases.slice(-1);
  if (/^\d+$/.test(title)) return phases.filter(({ position }) => position === Number(title));
  const titled = (text: string): PhaseEntry | undefined => phases.find(({ name }) => name.toLowerCase() === text);
  const isTestName = /^[A-Z][A-Z\d]*$|^\w+_\w+$/.test(choice);
  const byTestName = (): PhaseEntry | undefined =>
    dialectOf(compilation).pipeline.phaseByTestName?.(phases, choice) ?? titled(title.replaceAll('_', ' '));
  const exact = titled(title) ?? (isTestName ? byTestName() : undefined);
  return exact ? [exact] : phases.filter(({ name }) => name.toLowerCase().includes(title));
}
