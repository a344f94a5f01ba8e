import type { Compilation, PhaseEntry } from '../../model/dump.ts';

/** One phase to work on. */
export interface Task {
  readonly compilation: Compilation;
  readonly position: number;
}

/** A task for each phase of some compilations, or for those that `choose` gives. */
export function tasksOf(
  compilations: readonly Compilation[],
  choose = (compilation: Compilation): readonly PhaseEntry[] => compilation.phases,
): Task[] {
  return compilations.flatMap((compilation) => choose(compilation).map(({ position }) => ({ compilation, position })));
}

/** The results of some tasks, by compilation. One that had no task has no entry. */
export function byCompilation<Result>(tasks: readonly Task[], results: readonly Result[]): Map<Compilation, Result[]> {
  const grouped = new Map<Compilation, Result[]>();
  tasks.forEach(({ compilation }, at) => {
    if (!grouped.has(compilation)) grouped.set(compilation, []);
    grouped.get(compilation)?.push(results[at]);
  });
  return grouped;
}
