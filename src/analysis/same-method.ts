import { dialectOf } from '../dialect/registry.ts';
import { groupBy } from '../graph/pairing.ts';
import { namingFoldersOf, type Compilation } from '../model/dump.ts';

/** A compilation and its counterpart in another run. One side is null where that run has none. */
export interface CompilationPair {
  readonly from: Compilation | null;
  readonly to: Compilation | null;
}

/** Two compilations are of the same method if this is equal: the signature without addresses, and whether it is OSR. */
export function methodKeyOf(compilation: Compilation): string {
  const name = dialectOf(compilation).comparison.withoutRunDependence(
    [...namingFoldersOf(compilation), compilation.name ?? ''].join('\n'),
  );
  return compilation.osr ? `${name}\nOSR` : name;
}

/** By compilation, its method's key and for OSR the bytecode at which it is entered. */
async function entryKeys(compilations: readonly Compilation[]): Promise<Map<Compilation, string>> {
  const keys = new Map<Compilation, string>();
  for (const compilation of compilations) {
    const entry = compilation.osr ? (await compilation.readProperties()).get('osr')?.match(/\d+/)?.[0] : '';
    keys.set(compilation, `${methodKeyOf(compilation)} ${entry}`);
  }
  return keys;
}

/** Pairs the nth compilation of a method with its nth in the other run, and OSR with OSR at the same bytecode. */
export async function pairCompilations(
  run: readonly Compilation[],
  otherRun: readonly Compilation[],
): Promise<CompilationPair[]> {
  const otherKeys = await entryKeys(otherRun);
  const waiting = groupBy(otherRun, (compilation) => otherKeys.get(compilation));
  const pairs = [...(await entryKeys(run))].map(([from, key]) => ({ from, to: waiting.get(key)?.shift() ?? null }));
  const paired = new Set(pairs.map(({ to }) => to));
  return [...pairs, ...otherRun.filter((to) => !paired.has(to)).map((to) => ({ from: null, to }))];
}

/**
 * What a compilation may be compared with in another run, or in its own. That is its pair if it has one, or else the
 * other compilations of its method, OSR or not, or else all the others.
 */
export async function counterpartsOf(
  compilation: Compilation,
  run: readonly Compilation[],
  otherRun: readonly Compilation[],
): Promise<Compilation[]> {
  const pairs = run === otherRun ? [] : await pairCompilations(run, otherRun);
  const paired = pairs.find(({ from }) => from === compilation)?.to;
  if (paired) return [paired];
  const signatureOf = (one: Compilation): string => methodKeyOf(one).split('\n')[0];
  const rest = otherRun.filter((one) => one !== compilation);
  const sameMethod = rest.filter((one) => signatureOf(one) === signatureOf(compilation));
  return sameMethod.length > 0 ? sameMethod : rest;
}

/** Whether two compilations are known to be of different methods. Node text names its method only as `Demo::saxpy`. */
export function areOfOtherMethods(one: Compilation, other: Compilation): boolean {
  if (one.name === null || other.name === null) return false;
  const [name, otherName] = [one, other].map((compilation) => methodKeyOf(compilation).split('\n')[0]);
  const isShortFor = (short: string, full: string): boolean => full.includes(`${short.replace('::', '.')}(`);
  return name !== otherName && !isShortFor(name, otherName) && !isShortFor(otherName, name);
}
