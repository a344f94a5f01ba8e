import { fileIndexOf, keyInFile, type CompilationKey, type TabState } from '../../../src/workspace/tab-state.ts';
import { keyInSameRun, movedView, positionOfTitle, sameMethodIn, type ViewIdentity } from '../view-identity.ts';
import { until } from '../async.svelte.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Reader } from '../reader-connection.ts';
import type { ViewLink } from './link.ts';

interface Dependencies {
  readonly reader: Reader;
  readonly dumps: OpenDumps;
}

export interface ResolvedView {
  readonly view: TabState;
  /** Whether the link was made on another run of the method. */
  readonly isOtherRun: boolean;
}

/** Waits for the index until it lists a compilation of the view's method, or is complete. */
async function keyOfSameMethod(
  dumps: OpenDumps,
  key: CompilationKey,
  identity: ViewIdentity,
  except?: CompilationKey,
): Promise<CompilationKey | undefined> {
  const find = (): CompilationKey | undefined =>
    sameMethodIn(
      dumps.listing.compilations.filter((one) => one.key !== except),
      key,
      identity,
    )?.key;
  await until(() => dumps.listing.progress === null || find() !== undefined);
  return find();
}

/** If the compared run is not open, its key is moved past the open files, so that the tab asks for it. */
async function keyOfComparedRun(
  dumps: OpenDumps,
  key: CompilationKey,
  identity: ViewIdentity,
  own: CompilationKey,
): Promise<CompilationKey> {
  const notOpen = keyInFile(key, Math.max(fileIndexOf(key), dumps.listing.fingerprints.length));
  return keyInSameRun(dumps.listing, key, identity) ?? (await keyOfSameMethod(dumps, key, identity, own)) ?? notOpen;
}

/** A link's view as it applies to the open dumps, or undefined if they do not have its method. */
export async function resolveLink(
  { reader, dumps }: Dependencies,
  view: TabState,
  { of, otherOf }: ViewLink,
): Promise<ResolvedView | undefined> {
  if (!of) return { view, isOtherRun: false };
  const sameRun = keyInSameRun(dumps.listing, view.compilation, of);
  const compilation = sameRun ?? (await keyOfSameMethod(dumps, view.compilation, of));
  if (compilation === undefined) return undefined;
  const phases = sameRun === undefined ? await reader.phases(compilation) : [];
  const phase = positionOfTitle(phases, view.phase, of) ?? view.phase;
  const other = view.comparison?.compilation;
  const otherNow = other && otherOf && (await keyOfComparedRun(dumps, other, otherOf, compilation));
  return {
    view: movedView(view, view, { compilation, phase }, (key) => (key === other && otherNow) || key),
    isOtherRun: sameRun === undefined,
  };
}
