import { compareSettings, type SettingChange } from '../../compare/settings.ts';
import type { Compilation } from '../../model/dump.ts';
import { withoutNested } from '../choices.ts';
import { methodKeyOf, pairCompilations, type CompilationPair } from '../same-method.ts';
import { lastAttempts } from '../summary/outcome.ts';
import { NO_NODES } from './finding.ts';
import { compareCode, type CodeChange } from './method-change.ts';

/** A method whose code differs between two runs, or that only one of them compiled. */
export interface MethodChange extends CodeChange {
  readonly name: string | null;
  /** That of the later run, or of the only run that has the method. */
  readonly compileId: number | null;
  readonly osr: boolean;
  /** Its position in the earlier run; null if that run lacks it. */
  readonly compilation: number | null;
  /** Its position in the later run. */
  readonly other: number | null;
}

export interface PatchReport {
  /** The largest change first, and the methods that only one run has last. */
  readonly changes: readonly MethodChange[];
  /** How many compilations both runs have. */
  readonly compared: number;
  /** The flags and versions that differ. */
  readonly settings: readonly SettingChange[];
}

/** Two compilations to compare. One that has no partner is `isExtra` if the other run compiled its method less often. */
export interface PatchPair extends CompilationPair {
  readonly isExtra: boolean;
}

/** Pairs the compilations of two runs. An attempt that the compiler abandoned made no code, and is left out. */
export async function pairForPatch(
  earlier: readonly Compilation[],
  later: readonly Compilation[],
): Promise<PatchPair[]> {
  const pairs = await pairCompilations(lastAttempts(withoutNested(earlier)), lastAttempts(withoutNested(later)));
  const shared = new Set(pairs.flatMap(({ from, to }) => (from && to ? [from, to].map(methodKeyOf) : [])));
  return pairs.map(({ from, to }) => {
    const lone = from && to ? null : (from ?? to);
    return { from, to, isExtra: lone !== null && shared.has(methodKeyOf(lone)) };
  });
}

/** What differs in the phases that `choice` names; null if nothing does. */
export async function changeOf({ from, to, isExtra }: PatchPair, choice?: string): Promise<MethodChange | null> {
  const { name = null, compileId = null, osr = false } = to ?? from ?? {};
  const method = { name, compileId, osr, compilation: from?.position ?? null, other: to?.position ?? null };
  if (from && to) {
    const change = await compareCode(from, to, choice);
    return change && { ...method, ...change };
  }
  const run = `the ${from ? 'earlier' : 'later'} run`;
  const message = isExtra ? `compiled once more in ${run}` : `compiled only in ${run}`;
  return {
    ...method,
    phases: { from: from?.phases.length || null, to: to?.phases.length || null },
    findings: [{ kind: 'compilation', before: from ? 1 : 0, after: to ? 1 : 0, message, nodes: NO_NODES }],
    size: 0,
    firstDivergence: null,
  };
}

export function isInOneRun({ compilation, other }: MethodChange): boolean {
  return compilation === null || other === null;
}

/** A compilation that now ends otherwise comes before any change of size. */
export function sortChanges<Change extends MethodChange>(changes: readonly Change[]): Change[] {
  const rankOf = (change: Change): number => (isInOneRun(change) ? 2 : change.findings[0].kind === 'outcome' ? 0 : 1);
  return changes.toSorted((one, other) => rankOf(one) - rankOf(other) || other.size - one.size);
}

/** How the two runs' JVMs differ. Every compilation of a run records the same. */
export async function settingsOf(pairs: readonly CompilationPair[]): Promise<SettingChange[]> {
  const earlier = pairs.find(({ from }) => from)?.from;
  const later = pairs.find(({ to }) => to)?.to;
  return earlier && later ? compareSettings(earlier, later) : [];
}
