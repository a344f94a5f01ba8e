// What the words mean by which options and rules name compilations and phases.
import { dialectOf } from '../dialect/registry.ts';
import type { Compilation, PhaseEntry } from '../model/dump.ts';

/** Graphs that nodes carry are taken only when they are asked for by name or position. */
export function withoutNested(compilations: readonly Compilation[]): Compilation[] {
  return compilations.filter(({ nested }) => !nested);
}

/** Those that hold a method's code, or all if none does. A Truffle function's AST and call tree have its name too. */
export function preferringCode(compilations: readonly Compilation[]): readonly Compilation[] {
  const code = compilations.filter(({ onlyTrees }) => !onlyTrees);
  return code.length > 0 ? code : compilations;
}

/** The compilations that a position, `id:N` or a part of a method's name stands for. */
export function compilationsNamed(all: readonly Compilation[], choice: string): readonly Compilation[] {
  if (/^\d+$/.test(choice)) return all.filter(({ position }) => position === Number(choice));
  if (/^id:\d+$/.test(choice)) return all.filter(({ compileId }) => compileId === Number(choice.slice(3)));
  // Compile commands and `jvms` spell a method as Class::method.
  const part = choice.replaceAll('::', '.');
  const exact = all.filter(({ name }) => name?.includes(part));
  if (exact.length > 0) return exact;
  const has = (name: string | null): boolean => name?.toLowerCase().includes(part.toLowerCase()) ?? false;
  const loose = all.filter(({ name }) => has(name));
  return loose.length > 0 ? loose : withoutNested(all).filter(({ folders }) => folders.some(has));
}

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
