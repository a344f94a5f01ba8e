import type { Compilation } from '../model/dump.ts';
import { oneLine } from '../model/text.ts';

/** The words of a compilation's property that only one of two runs has. */
export interface SettingChange {
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

/** What newer JDKs record of how the JVM was run. A version is one thing, and is not cut into words. */
const SETTINGS = new Map([
  ['arguments', /\s+/],
  ['flags', /\s+/],
  ['cpuFeatures', /,\s*/],
  ['vm', /\n/],
]);

/** It differs between any two runs, and steers nothing. */
const DUMP_FLAG = /PrintIdealGraph(File|Port|Address)=/;

/** How the JVMs of two compilations differ, where both dumps tell. */
export async function compareSettings(run: Compilation, otherRun: Compilation): Promise<SettingChange[]> {
  const both = [await run.readProperties(), await otherRun.readProperties()];
  if (!both.every((properties) => properties.has('vm'))) return [];
  return [...SETTINGS].flatMap(([name, separator]) => {
    const [old, now] = both.map((properties) => new Set(properties.get(name)?.split(separator)));
    const only = (words: Set<string>, others: Set<string>): string =>
      oneLine([...words].filter((word) => !others.has(word) && !DUMP_FLAG.test(word)).join(' '));
    const before = only(old, now);
    const after = only(now, old);
    return before || after ? { name, before, after } : [];
  });
}
