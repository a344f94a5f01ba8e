import { compilationsNamed, preferringCode, withoutNested } from '../analysis/choices.ts';
import { titleOf, type Compilation, type Dump } from '../model/dump.ts';
import { IdealscopeError } from '../model/errors.ts';
import { idxOf } from '../model/node-index.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { count } from '../model/text.ts';
import { table } from './output.ts';

const MOST_LISTED = 120;

export function choiceError(problem: string, candidates: readonly (readonly (string | number)[])[]): IdealscopeError {
  const lines = table(candidates.slice(0, MOST_LISTED));
  if (candidates.length > MOST_LISTED) lines.push(`and ${candidates.length - MOST_LISTED} more`);
  return new IdealscopeError([problem, ...lines].join('\n  '));
}

function compilationRows(compilations: readonly Compilation[]): (string | number)[][] {
  return compilations.map((one) => [
    one.position,
    one.compileId === null ? '' : `id:${one.compileId}`,
    [...one.folders, titleOf(one)].join(' / '),
    one.osr ? 'OSR' : '',
  ]);
}

export function noCompilationError({ compilations, methodOptions = [] }: Dump, choice: string): IdealscopeError {
  if (compilations.length > 0)
    return choiceError(`No compilation matches "${choice}". There are:`, compilationRows(compilations));
  const advice = methodOptions.length > 0 ? ` and that ${methodOptions.join(' or ')} matches it` : '';
  return new IdealscopeError(`The dump has no compilations. Check that the method got hot${advice}.`);
}

/** The one compilation that `-c` names. `flag` is the option to speak of in an error. */
export function chooseCompilation(dump: Dump, choice: string | undefined, flag = '-c'): Compilation {
  const { compilations } = dump;
  const found = preferringCode(
    choice === undefined ? withoutNested(compilations) : compilationsNamed(compilations, choice),
  );
  if (found.length === 1) return found[0];
  if (found.length === 0) throw noCompilationError(dump, choice ?? '');
  const problem =
    choice === undefined
      ? `The dump has ${count(found.length, 'compilation')}`
      : `${count(found.length, 'compilation')} match "${choice}"`;
  throw choiceError(`${problem}. Choose one with ${flag}:`, compilationRows(found));
}

/** The compilation that `-c` names, or all of them without it. */
export function chooseCompilations(dump: Dump, choice: string | undefined): readonly Compilation[] {
  return choice === undefined ? withoutNested(dump.compilations) : [chooseCompilation(dump, choice)];
}

/** The node that `-n` names: an `idx`, or `id:N`. */
export function chooseNode(phase: Phase, choice: string): NodeRow {
  const byId = choice.startsWith('id:');
  const found = phase.rows.filter((row) => (byId ? phase.ids[row] === choice.slice(3) : idxOf(phase, row) === choice));
  if (found.length === 1) return found[0];
  const wanted = Number(byId ? choice.slice(3) : choice) || 0;
  const distance = (row: NodeRow): number => Math.abs(Number(byId ? phase.ids[row] : idxOf(phase, row)) - wanted);
  const nearest = (): NodeRow[] => phase.rows.toSorted((a, b) => distance(a) - distance(b)).slice(0, 8);
  const problem =
    found.length === 0
      ? `${phase.name} has no node "${choice}". Give an idx, or id:N. The nearest are:`
      : `${found.length} nodes of ${phase.name} have idx ${choice}. Choose one with id:N:`;
  const listed = found.length === 0 ? nearest() : found;
  throw choiceError(
    problem,
    listed.map((row) => [idxOf(phase, row), phase.opcode(row), `id:${phase.ids[row]}`]),
  );
}
