import { phasesNamed } from '../analysis/phase-choices.ts';
import { titleOf, type Compilation } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { count } from '../model/text.ts';
import { choiceError } from './choose.ts';

/** The position of the phase that `-p` names. */
export function choosePhase(compilation: Compilation, choice = 'last'): number {
  const { phases } = compilation;
  if (phases.length === 0) throw new IdealscopeError(`The compilation ${titleOf(compilation)} has no phases.`);
  const found = phasesNamed(compilation, choice);
  if (found.length === 1) return found[0].position;
  const problem =
    found.length === 0
      ? `No phase matches "${choice}". There are:`
      : `${found.length} phases match "${choice}". Choose one by position:`;
  throw choiceError(
    problem,
    (found.length === 0 ? phases : found).map(({ position, name }) => [position, name]),
  );
}

/** For a `-p` that goes with many compilations. It is an error if none has the phase, and a warning if some lack it. */
export function checkPhaseChoice(
  compilations: readonly Compilation[],
  choice: string | undefined,
  warn: (message: string) => void,
): void {
  if (choice === undefined) return;
  const candidates = compilations.map((compilation) => phasesNamed(compilation, choice).length);
  const lacking = candidates.filter((amount) => amount === 0).length;
  const ambiguous = compilations.find((_, at) => candidates[at] > 1);
  const culprit = ambiguous ?? (lacking === compilations.length ? compilations.at(0) : undefined);
  if (culprit) choosePhase(culprit, choice);
  if (lacking > 0) warn(`${count(lacking, 'compilation has', 'compilations have')} no phase "${choice}".`);
}
