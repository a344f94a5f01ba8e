import type { SettingChange } from '../../compare/settings.ts';
import type { Compilation } from '../../model/dump.ts';
import type { CompilationKey } from '../../workspace/tab-state.ts';
import type { PausableSource } from '../pausable-source.ts';
import { changeOf, pairForPatch, settingsOf, type MethodChange } from './patch-report.ts';

/** A change, with the keys of its compilations. A key is null where that run lacks the method. */
export interface KeyedChange extends MethodChange {
  readonly keys: { readonly from: CompilationKey | null; readonly to: CompilationKey | null };
}

/** What is known before any pair is compared, or the result for one pair, which is null if nothing changed. */
export type PatchFact =
  | { readonly pairs: number; readonly compared: number; readonly settings: readonly SettingChange[] }
  | { readonly change: KeyedChange | null };

export interface PatchQuestion {
  readonly earlier: readonly CompilationKey[];
  readonly later: readonly CompilationKey[];
}

/** The patch report as the explorer asks for it, piece by piece. */
export async function* patch(source: PausableSource, question: PatchQuestion): AsyncGenerator<PatchFact> {
  const [earlier, later] = [question.earlier, question.later].map(
    (keys) => new Map(keys.map((key) => [source.compilation(key), key])),
  );
  const keyOf = (one: Compilation | null): CompilationKey | null => one && (earlier.get(one) ?? later.get(one) ?? null);
  const pairs = await pairForPatch([...earlier.keys()], [...later.keys()]);
  const compared = pairs.filter(({ from, to }) => from && to).length;
  yield { pairs: pairs.length, compared, settings: await settingsOf(pairs) };
  for (const pair of pairs) {
    const change = await changeOf(pair);
    yield { change: change && { ...change, keys: { from: keyOf(pair.from), to: keyOf(pair.to) } } };
  }
}
