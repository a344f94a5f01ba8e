import { isStub } from '../../../model/node-text.ts';
import { type NodeRow, type Phase, perPhase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isDeadRegion, isPhi } from '../control.ts';
import { labelOf } from '../label.ts';
import { UNREACHED } from '../../../graph/code-motion.ts';
import { formBlocks } from '../schedule/form-blocks.ts';
import { regionOf, scheduleEarly } from '../schedule/place-nodes.ts';
import { isTop } from '../values.ts';
import { usefulNodesOf } from './dead-code.ts';
import { explainDominance } from './dominance.ts';
import type { C2Problem, CheckRule } from './problem.ts';

export function* phisWithoutRegion(phase: Phase): Iterable<C2Problem> {
  for (const phi of usefulPhis(phase)) {
    const control = controlInput(phase, phi);
    if (regionOf(phase, phi) !== null || (control !== null && isTop(phase, control))) continue;
    const found = control === null ? '' : `: input 0 is ${labelOf(phase, control)}`;
    yield { node: phase.ids[phi], rule: 'phi-without-region', message: `Phi has no region${found}` };
  }
}

export function phiInputsThatAreControl(phase: Phase): C2Problem[] {
  const { roles } = controlGraphOf(phase);
  return phiInputProblems(phase, 'phi-input-is-control', (input) =>
    roles[input] === null || isStub(phase, input) ? undefined : 'is a control node',
  );
}

export function phiInputsWithoutPath(phase: Phase): C2Problem[] {
  const complaint = 'has no matching input of the region';
  return phiInputProblems(phase, 'phi-input-without-path', (_, path) => (path === null ? complaint : undefined));
}

export function* phisThatLackInputs(phase: Phase): Iterable<C2Problem> {
  const { blockOf } = formBlocks(phase);
  for (const phi of usefulPhis(phase)) {
    const region = regionOf(phase, phi);
    if (region === null || isDeadRegion(phase, region)) continue;
    for (const [index, path] of phase.inputs(region).entries()) {
      if (index === 0 || path === null || blockOf[path] === UNREACHED || (phase.inputs(phi)[index] ?? null) !== null)
        continue;
      const message = `Phi lacks input ${index}, though ${labelOf(phase, path)} enters ${labelOf(phase, region)} by that path`;
      yield { node: phase.ids[phi], rule: 'phi-lacks-input', message, part: String(index) };
    }
  }
}

export function phiInputsNotDominating(phase: Phase): C2Problem[] {
  const { roles } = controlGraphOf(phase);
  const { blockBelow, dominators } = formBlocks(phase);
  const { earliest } = scheduleEarly(phase);
  return phiInputProblems(phase, 'phi-input-not-dominating', (input, path) => {
    if (path === null || roles[input] !== null) return undefined;
    const defined = earliest[input];
    const needed = blockBelow[path];
    if (defined === UNREACHED || needed === UNREACHED || dominators.dominates(defined, needed)) return undefined;
    return `does not dominate its predecessor block: ${explainDominance(phase, defined, needed)}`;
  });
}

/** Tests each input of each live phi, along with the region's input of the same index. */
function phiInputProblems(
  phase: Phase,
  rule: CheckRule,
  complaintAbout: (input: NodeRow, path: NodeRow | null) => string | undefined,
): C2Problem[] {
  const problems: C2Problem[] = [];
  for (const phi of usefulPhis(phase)) {
    const region = regionOf(phase, phi);
    if (region === null || isDeadRegion(phase, region)) continue;
    phase.inputs(phi).forEach((input, index) => {
      if (input === null || index === 0) return;
      const complaint = complaintAbout(input, phase.inputs(region)[index] ?? null);
      if (complaint === undefined || isTop(phase, input)) return;
      const message = `Phi input ${index}, ${labelOf(phase, input)}, ${complaint}`;
      problems.push({ node: phase.ids[phi], rule, message, part: String(index) });
    });
  }
  return problems;
}

const usefulPhis = perPhase((phase) => {
  const useful = usefulNodesOf(phase);
  return phase.rows.filter((row) => useful[row] && isPhi(phase, row));
});
