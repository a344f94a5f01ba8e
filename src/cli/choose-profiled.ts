import { type Compilation, type Dump, titleOf } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { oneLine } from '../model/text.ts';
import { chooseCompilation } from './choose.ts';
import { choosePhase } from './choose-phase.ts';
import type { Session } from './session.ts';

export interface ProfileChoice {
  readonly compilation?: string;
  readonly phase?: string;
}

/** The compilation that `-c` names in a command whose dump is optional; null without `-c`. */
export function chooseProfiled(dump: Dump, { compilation, phase }: ProfileChoice): Compilation | null {
  if (dump.compilations.length === 0 && (compilation ?? phase) !== undefined) {
    throw new IdealscopeError('-c and -p choose within a dump. Give one after the recording.');
  }
  return compilation === undefined ? null : chooseCompilation(dump, compilation);
}

/** Applies `-p` to one compilation after another. Without `-c`, one that lacks the phase gets a warning and no nodes. */
export function choosePhaseOfEach(
  session: Session,
  choice: ProfileChoice,
): (compilation: Compilation) => number | null {
  return (compilation) => {
    if (compilation.phases.length === 0 && choice.phase === undefined) return null;
    try {
      return choosePhase(compilation, choice.phase);
    } catch (error) {
      if (!(error instanceof IdealscopeError) || choice.compilation !== undefined) throw error;
      const which = `Compilation ${compilation.position}, ${titleOf(compilation)},`;
      session.warn(oneLine(`${which} has no single phase "${choice.phase}", so its nodes are not listed.`));
      return null;
    }
  };
}
