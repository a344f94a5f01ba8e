import type { Problem } from '../dialect/problem.ts';
import { dialectOf, annotate } from '../dialect/registry.ts';
import type { Compilation } from '../model/dump.ts';
import type { Phase } from '../model/phase.ts';
import { oneLine } from '../model/text.ts';
import type { CompilationKey } from '../workspace/tab-state.ts';
import { LoadedPhase, type NodeLink, type PhaseSource } from './loaded-phase.ts';

interface CheckedPhase {
  readonly position: number;
  readonly phase: Phase;
  /** Those that the phase just before did not have. */
  readonly problems: readonly Problem[];
}

/** Checks all phases, or those at `positions`, and names each problem at the first phase of a consecutive run. */
export async function* checkCompilation(
  compilation: Compilation,
  positions: readonly number[] = compilation.phases.map(({ position }) => position),
): AsyncGenerator<CheckedPhase> {
  let previous = { position: 0, keys: new Set<string>() };
  for (const position of positions) {
    const phase = await compilation.readPhase(position);
    const all = dialectOf(phase).check(phase);
    const known = previous.position === position - 1 ? previous.keys : new Set<string>();
    const problems = all.filter((problem) => !keysOf(phase, problem).some((key) => known.has(key)));
    previous = { position, keys: new Set(all.flatMap((problem) => keysOf(phase, problem))) };
    yield { position, phase, problems };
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
  for await (const { position, phase, problems: found } of checkCompilation(compilation)) {
    const loaded = new LoadedPhase({ compilation: key, phase: position }, compilation, annotate(phase));
    for (const { node, message } of found) {
      yield { node: loaded.link(node), phase: oneLine(phase.name), message: oneLine(message) };
    }
  }
}
