import { areOfOtherMethods } from '../analysis/same-method.ts';
import { showGraph, type ShownGraph } from '../analysis/shown-graph.ts';
import { titleOf, type Dump } from '../model/dump.ts';
import { fileLabels } from '../model/file-labels.ts';
import { fileIndexOf, keyInFile } from '../workspace/tab-state.ts';
import { choosePhasesAcross, chooseRuns } from './choose-runs.ts';
import { chooseCompilation } from './choose.ts';
import { choosePhase } from './choose-phase.ts';
import { annotatorOf, openProfile } from './open-profile.ts';
import type { Session } from './session.ts';

interface GraphOptions {
  readonly compilation?: string;
  readonly from?: string;
  readonly against?: string;
  readonly other?: string;
  readonly bookkeeping?: boolean;
  readonly profile?: string;
}

interface ChosenGraphs {
  /** A phase of the compilation that is drawn, with or without the comparison that the options ask for. */
  show(phase: string | undefined, compared: boolean): Promise<ShownGraph>;
  readonly runLabels: readonly string[];
}

/** The compilation that `render` draws, and the one that it is compared with. Of two runs the later is drawn. */
export async function chooseGraphs(session: Session, dump: Dump, options: GraphOptions): Promise<ChosenGraphs> {
  const { from, against, other, bookkeeping = false } = options;
  const later = against === undefined ? dump : await session.open(against);
  const runs = (against ?? other) === undefined ? null : await chooseRuns(dump, later, options);
  const compilations = runs ?? [chooseCompilation(dump, options.compilation)];
  if (runs && areOfOtherMethods(...runs)) session.warn(`The methods differ: ${runs.map(titleOf).join(' and ')}.`);
  const source = {
    compilation: (key: string) => compilations[fileIndexOf(key)],
    annotate: annotatorOf(await openProfile(session, later, options.profile)),
  };
  const drawn = keyInFile('1', compilations.length - 1);

  function positionsOf(phase: string | undefined, compared: boolean): readonly [from: number | null, to: number] {
    if (runs && compared)
      return choosePhasesAcross(runs, { from, to: phase ?? (from === undefined ? 'last' : undefined) });
    const compilation = source.compilation(drawn);
    return [compared && from !== undefined ? choosePhase(compilation, from) : null, choosePhase(compilation, phase)];
  }

  return {
    runLabels: fileLabels(compilations.map(({ file }) => file)),
    show(choice, compared) {
      const [earlier, phase] = positionsOf(choice, compared);
      const comparison = earlier === null ? null : { compilation: runs && '1', phase: earlier, bookkeeping };
      return showGraph(source, { compilation: drawn, phase, comparison });
    },
  };
}
