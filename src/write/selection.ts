import {
  COMPILER_PROPERTY,
  NESTED_PROPERTY,
  ONLY_TREES_PROPERTY,
  PHASES_PROPERTY,
  WORKSPACE_PROPERTY,
  type Compilation,
} from '../model/dump.ts';
import { DEFAULT_COMPILER, type Properties, type SavedTab } from '../model/phase.ts';

/** What to write of one compilation. Positions are those of the compilation as it is, from 1. */
export interface Selection {
  readonly compilation: Compilation;
  readonly phases: readonly number[];
  /** If given, these stand in place of all the tabs that the phases have. */
  readonly tabs?: ReadonlyMap<number, readonly SavedTab[]>;
  /** Added to the group's own, or replacing them. */
  readonly properties?: Properties;
}

/** Commands pass over nested graphs, so these count as compilations of their own in a file that has `onlyNested` ones. */
export async function groupProperties(
  { compilation, phases, properties }: Selection,
  onlyNested: boolean,
): Promise<Properties> {
  const all = new Map(await compilation.readProperties());
  const { compiler = DEFAULT_COMPILER } = compilation;
  if (compiler !== DEFAULT_COMPILER) all.set(COMPILER_PROPERTY, compiler);
  if (compilation.onlyTrees) all.set(ONLY_TREES_PROPERTY, 'true');
  if (compilation.nested && !onlyNested) all.set(NESTED_PROPERTY, 'true');
  else all.delete(NESTED_PROPERTY);
  // A new workspace counts the phases as they are now.
  if (properties?.has(WORKSPACE_PROPERTY)) all.delete(PHASES_PROPERTY);
  for (const [name, value] of properties ?? []) all.set(name, value);
  if (phases.length !== compilation.phases.length || phases.some((position, at) => position !== at + 1)) {
    const earlier = all.get(PHASES_PROPERTY)?.split(',');
    all.set(PHASES_PROPERTY, phases.map((position) => earlier?.[position - 1] ?? position).join(','));
  }
  return all;
}

/** A tab counts the phases to the one that it is compared with. If that is left out, it compares with none. */
export function renumberTabs(tabs: readonly SavedTab[], position: number, phases: readonly number[]): SavedTab[] {
  return tabs.map((tab) => {
    const other = phases.indexOf(position + tab.difference);
    return { ...tab, difference: other < 0 ? 0 : other - phases.indexOf(position) };
  });
}
