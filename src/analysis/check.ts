import { labelOfId } from '../dialect/labels.ts';
import type { Problem } from '../dialect/problem.ts';
import { dialectOf, annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import { isFragment } from '../model/node-text.ts';
import type { Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import type { CompilationKey } from '../workspace/tab-state.ts';
import { LoadedPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';

/** What the checks found in one phase, as plain data. */
export interface CheckedPhase {
  readonly position: number;
  /** Whether the phase is damaged or a fragment, so that some checks could not be made. */
  readonly isPartial: boolean;
  /** Each has its node's label, and the keys by which it is known again in the next phase. */
  readonly problems: readonly (Problem & { readonly label: string; readonly keys: readonly string[] })[];
}

export async function checkPhaseAt(compilation: Compilation, position: number): Promise<CheckedPhase> {
  const phase = await compilation.readPhase(position);
  const dialect = dialectOf(phase);
  const problems = dialect
    .check(phase)
    .map((problem) => ({ ...problem, label: labelOfId(dialect, phase, problem.node), keys: keysOf(phase, problem) }));
  return { position, isPartial: phase.incomplete || isFragment(phase), problems };
}

/** The problems of a phase that the phase just before did not have. `previous` is the one that was checked last. */
export function newProblems({ position, problems }: CheckedPhase, previous?: CheckedPhase): CheckedPhase['problems'] {
  const known = new Set(previous?.position === position - 1 ? previous.problems.flatMap(({ keys }) => keys) : []);
  return problems.filter(({ keys }) => !keys.some((key) => known.has(key)));
}

/** Checks every phase, and names each problem at the first phase of a consecutive run. */
export async function* checkCompilation(compilation: Compilation): AsyncGenerator<CheckedPhase> {
  let previous: CheckedPhase | undefined;
  for (const { position } of compilation.phases) {
    const checked = await checkPhaseAt(compilation, position);
    yield { ...checked, problems: newProblems(checked, previous) };
    previous = checked;
  }
}

function keysOf(phase: Phase, { node, rule, part }: Problem): string[] {
  const row = phase.rowOf(node);
  const serial = row === undefined ? undefined : dialectOf(phase).comparison.serialNumberOf(phase, row);
  const names = serial === undefined ? [`id ${node}`] : [`id ${node}`, `serial ${serial}`];
  return names.map((name) => `${rule} ${part} ${name}`);
}

export interface ProblemRow {
  readonly node: NodeLink;
  readonly phase: string;
  readonly message: string;
}

export async function* problems(source: PhaseSource, { key }: { key: CompilationKey }): AsyncGenerator<ProblemRow> {
  const compilation = source.compilation(key);
  for await (const { position, problems: found } of checkCompilation(compilation)) {
    const phase = await compilation.readPhase(position);
    const loaded = new LoadedPhase({ compilation: key, phase: position }, compilation, annotate(phase));
    for (const { node, message } of found) {
      yield { node: loaded.link(node), phase: oneLine(phase.name), message: oneLine(message) };
    }
  }
}
