import { diffArrays } from 'diff';
import type { Dialect } from '../dialect/dialect.ts';
import type { Compilation } from '../model/dump.ts';
import { compare } from './compare.ts';
import { groupBy } from '../graph/pairing.ts';
import { countsOf, differs, type CompareOptions, type Counts } from './difference.ts';

/** A compilation and its counterpart in another run. One side is null where that run has none. */
export interface CompilationPair {
  readonly from: Compilation | null;
  readonly to: Compilation | null;
}

/** A position in each run. One side is null where that run has no such phase. */
export interface Positions {
  readonly from: number | null;
  readonly to: number | null;
}

export interface AlignedPhase extends Positions {
  readonly name: string;
  /** Null for a phase that only one run has. */
  readonly counts: Counts | null;
}

async function methodKey(dialect: Dialect, compilation: Compilation): Promise<string> {
  const entry = compilation.osr ? `OSR ${(await compilation.readProperties()).get('osr')?.match(/\d+/)?.[0]}` : '';
  return `${dialect.comparison.withoutRunDependence(compilation.name ?? '')}\n${entry}`;
}

async function methodKeys(dialect: Dialect, compilations: readonly Compilation[]): Promise<Map<Compilation, string>> {
  const keys = new Map<Compilation, string>();
  for (const compilation of compilations) keys.set(compilation, await methodKey(dialect, compilation));
  return keys;
}

/** Pairs the nth compilation of a method with its nth in the other run, and OSR with OSR at the same bytecode. */
export async function pairCompilations(
  dialect: Dialect,
  run: readonly Compilation[],
  otherRun: readonly Compilation[],
): Promise<CompilationPair[]> {
  const otherKeys = await methodKeys(dialect, otherRun);
  const waiting = groupBy(otherRun, (compilation) => otherKeys.get(compilation));
  const pairs = [...(await methodKeys(dialect, run))].map(([from, key]) => ({
    from,
    to: waiting.get(key)?.shift() ?? null,
  }));
  const paired = new Set(pairs.map(({ to }) => to));
  return [...pairs, ...otherRun.filter((to) => !paired.has(to)).map((to) => ({ from: null, to }))];
}

/** What a compilation may be compared with in another run, or its own: its pair, else the same method's, else any. */
export async function counterpartsOf(
  dialect: Dialect,
  compilation: Compilation,
  run: readonly Compilation[],
  otherRun: readonly Compilation[],
): Promise<Compilation[]> {
  const pairs = run === otherRun ? [] : await pairCompilations(dialect, run, otherRun);
  const paired = pairs.find(({ from }) => from === compilation)?.to;
  const rest = otherRun.filter((one) => one !== compilation);
  const sameMethod = rest.filter(({ name }) => name === compilation.name);
  return paired ? [paired] : sameMethod.length > 0 ? sameMethod : rest;
}

/** The phases of both runs in order, those with the same title side by side. */
export function alignPhases(dialect: Dialect, run: Compilation, otherRun: Compilation): Positions[] {
  const [titles, otherTitles] = [run, otherRun].map(({ phases }) =>
    phases.map(({ name }) => dialect.comparison.titleKey(name)),
  );
  let [from, to] = [0, 0];
  return diffArrays(titles, otherTitles).flatMap(({ value, added, removed }) =>
    value.map(() => ({ from: added ? null : ++from, to: removed ? null : ++to })),
  );
}

/** Compares each phase with its counterpart in the other run. */
export async function* compareRuns(
  dialect: Dialect,
  run: Compilation,
  otherRun: Compilation,
  options: Pick<CompareOptions, 'bookkeeping'> = {},
): AsyncGenerator<AlignedPhase> {
  for (const { from, to } of alignPhases(dialect, run, otherRun)) {
    if (from !== null && to !== null) {
      const [before, after] = [await run.readPhase(from), await otherRun.readPhase(to)];
      yield {
        from,
        to,
        name: before.name,
        counts: countsOf(compare(dialect, before, after, { ...options, acrossRuns: true })),
      };
    } else if (from !== null) yield { from, to, name: run.phases[from - 1].name, counts: null };
    else if (to !== null) yield { from, to, name: otherRun.phases[to - 1].name, counts: null };
  }
}

/**
 * The first positions at which two runs differ, in a phase's title or its graph; null if they never do. A side is
 * null where that run has ended. `phases` is what `compareRuns` gives, and is read only up to the divergence.
 */
export async function firstDivergence(
  run: Compilation,
  otherRun: Compilation,
  phases: Iterable<AlignedPhase> | AsyncIterable<AlignedPhase>,
): Promise<Positions | null> {
  let position = 1;
  for await (const { counts } of phases) {
    if (!counts || differs(counts)) {
      const [from, to] = [run, otherRun].map((one) => (position <= one.phases.length ? position : null));
      return { from, to };
    }
    position++;
  }
  return null;
}
