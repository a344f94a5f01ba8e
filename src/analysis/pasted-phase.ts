import type { Compilation } from '../model/dump.ts';
import { idxOf, inputsText } from '../model/node-index.ts';
import { isNodeText, isStub } from '../model/node-text.ts';
import type { NodeRow, Phase } from '../model/phase.ts';
import { alignedPhase } from './compare-with.ts';

type Runs = readonly [Compilation, Compilation];

/**
 * If one of two compilations is a single phase of node text, the phases to compare: that one, and the other's phase of
 * the same title, or else the one that is most like it.
 */
export async function phasesForPaste(runs: Runs): Promise<[from: number, to: number] | undefined> {
  for (const [side, run] of runs.entries()) {
    const paste = run.phases.length === 1 ? await run.readPhase(1) : undefined;
    const other = runs[1 - side];
    if (!paste || !isNodeText(paste) || other.phases.length === 0) continue;
    const aligned = alignedPhase(runs, side === 0 ? 'from' : 'to', 1);
    const position = aligned.isExact ? aligned.position : await mostSimilarPhase(paste, other);
    return side === 0 ? [1, position] : [position, 1];
  }
  return undefined;
}

/** The last of the phases that have the most nodes with the same `idx`, opcode and inputs. */
async function mostSimilarPhase(paste: Phase, compilation: Compilation): Promise<number> {
  const wanted = new Set(paste.rows.filter((row) => !isStub(paste, row)).map((row) => outlineOf(paste, row)));
  let best = { position: 1, shared: 0 };
  for (const { position } of compilation.phases) {
    const phase = await compilation.readPhase(position);
    const shared = phase.rows.filter((row) => wanted.has(outlineOf(phase, row))).length;
    if (shared >= best.shared) best = { position, shared };
  }
  return best.position;
}

function outlineOf(phase: Phase, row: NodeRow): string {
  return `${idxOf(phase, row)} ${phase.opcode(row)} ${inputsText(phase, row)}`;
}
