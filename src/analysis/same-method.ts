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

/** Node text names its method only as `Demo::saxpy`, with or without the package. */
function lacksSignature({ name }: Compilation): boolean {
  return name !== null && name.includes('::') && !name.includes('(');
}

/** The packages, the class and the method, as far as a compilation's name has them. */
function namePartsOf(compilation: Compilation): string[] {
  const name = dialectOf(compilation).comparison.withoutRunDependence(compilation.name ?? '');
  return (name.split('(')[0].split(' ').at(-1) ?? '').split(/::|[./+]/);
}

/** All that every format tells of a compilation's method: the class, the name, and whether it is OSR. */
function shortKeyOf(compilation: Compilation): string {
  return `${namePartsOf(compilation).slice(-2).join('.')} ${compilation.osr}`;
}

/** Pairs compilations that have one short key: by compile id, and else in order unless that means guessing an overload. */
function pairNamesakes(ones: readonly Compilation[], others: readonly Compilation[]): [Compilation, Compilation][] {
  if (!ones.every(lacksSignature) && !others.every(lacksSignature)) return [];
  const byId = ones.flatMap((one): [Compilation, Compilation][] => {
    const other = others.find(({ compileId }) => compileId !== null && compileId === one.compileId);
    return other ? [[one, other]] : [];
  });
  if (byId.length === Math.min(ones.length, others.length) && new Set(byId.flat()).size === 2 * byId.length)
    return byId;
  const isOverloaded = [ones, others].some((side) => new Set(side.map(methodKeyOf)).size > 1);
  if (isOverloaded && ones.length !== others.length) return [];
  return ones.slice(0, others.length).map((one, at) => [one, others[at]]);
}

function pairByShortNames(run: readonly Compilation[], otherRun: readonly Compilation[]): [Compilation, Compilation][] {
  const others = groupBy(otherRun, shortKeyOf);
  return [...groupBy(run, shortKeyOf)]
    .flatMap(([key, ones]) => pairNamesakes(ones, others.get(key) ?? []))
    .filter(([one, other]) => !areOfOtherMethods(one, other));
}

/**
 * Pairs the nth compilation of a method with its nth in the other run, and OSR with OSR at the same bytecode. Where one
 * side has no signature, the class, the method's name and OSR must agree.
 */
export async function pairCompilations(
  run: readonly Compilation[],
  otherRun: readonly Compilation[],
): Promise<CompilationPair[]> {
  const otherKeys = await entryKeys(otherRun);
  const waiting = groupBy(otherRun, (compilation) => otherKeys.get(compilation));
  const exact = [...(await entryKeys(run))].map(([from, key]) => ({ from, to: waiting.get(key)?.shift() ?? null }));
  const unpaired = exact.filter(({ to }) => !to).map(({ from }) => from);
  const byShortName = new Map(pairByShortNames(unpaired, leftOver(otherRun, exact)));
  const pairs = exact.map(({ from, to }) => ({ from, to: to ?? byShortName.get(from) ?? null }));
  return [...pairs, ...leftOver(otherRun, pairs).map((to) => ({ from: null, to }))];
}

function leftOver(otherRun: readonly Compilation[], pairs: readonly CompilationPair[]): Compilation[] {
  const paired = new Set(pairs.map(({ to }) => to));
  return otherRun.filter((to) => !paired.has(to));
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
  const rest = otherRun.filter((one) => one !== compilation);
  const sameMethod = rest.filter((one) => areOfOneMethod(one, compilation));
  return sameMethod.length > 0 ? sameMethod : rest;
}

function areOfOneMethod(one: Compilation, other: Compilation): boolean {
  if (methodKeyOf(one).split('\n')[0] === methodKeyOf(other).split('\n')[0]) return true;
  if (!lacksSignature(one) && !lacksSignature(other)) return false;
  const [shorter, longer] = [one, other].map(namePartsOf).sort((a, b) => a.length - b.length);
  return longer.slice(-shorter.length).join('.') === shorter.join('.');
}

/** Whether two compilations are known to be of different methods. */
export function areOfOtherMethods(one: Compilation, other: Compilation): boolean {
  return one.name !== null && other.name !== null && !areOfOneMethod(one, other);
}
