import { UNREACHED } from '../../../graph/code-motion.ts';
import type { NodeRow, Phase } from '../../../model/phase.ts';
import { controlGraphOf, controlInput, isPhi } from '../control.ts';
import { labelOf } from '../label.ts';
import { operandsOf } from '../precedence-edges.ts';
import { blocksOf } from '../schedule.ts';
import { formBlocks } from '../schedule/form-blocks.ts';
import { regionOf, scheduleEarly } from '../schedule/place-nodes.ts';
import { usefulNodesOf } from './dead-code.ts';
import type { C2Problem } from './problem.ts';

/**
 * Finds what C2 calls "Bad graph detected". A control node needs its values in its own block, and any other node needs
 * a block that all of its inputs dominate. The inputs of phis have a rule of their own.
 */
export function usesNotDominated(phase: Phase): C2Problem[] {
  const { roles } = controlGraphOf(phase);
  const { dominators } = formBlocks(phase);
  const { earliest } = scheduleEarly(phase);
  const useful = usefulNodesOf(phase);
  const problems = new Map<string, C2Problem>();
  for (const user of phase.rows) {
    const role = roles[user];
    const needed = earliest[user];
    const takesPaths = role === 'root' || role === 'start' || role === 'region' || isPhi(phase, user);
    if (!useful[user] || needed === UNREACHED || takesPaths) continue;
    operandsOf(phase, user).forEach((input, index) => {
      if (input === null || (role !== null && index === 0)) return;
      const defined = availableFrom(phase, input, user);
      if (defined === UNREACHED || defined === needed || dominators.dominates(defined, needed)) return;
      const misuse = firstMisuse(phase, { user, index, input });
      // A phi with no region has no place, and a rule of its own.
      if (isPhi(phase, misuse.input) && regionOf(phase, misuse.input) === null) return;
      const problem = describe(phase, misuse, user, defined);
      problems.set(`${problem.node} ${problem.part}`, problem);
    });
  }
  return [...problems.values()];
}

interface Misuse {
  readonly user: NodeRow;
  readonly index: number;
  readonly input: NodeRow;
}

/** The first block in which a user can have an input. What hangs from a branch's arm is in the block that it opens. */
function availableFrom(phase: Phase, input: NodeRow, user: NodeRow): number {
  const { roles } = controlGraphOf(phase);
  return roles[input] !== null && roles[user] === null
    ? formBlocks(phase).blockBelow[input]
    : scheduleEarly(phase).earliest[input];
}

/** A floating node only passes on where its inputs are, so the fault is the edge by which a pinned value gets in. */
function firstMisuse(phase: Phase, start: Misuse): Misuse {
  const { roles } = controlGraphOf(phase);
  const block = availableFrom(phase, start.input, start.user);
  const seen = new Set<NodeRow>();
  let misuse = start;
  for (let user = start.input; roles[user] === null && !isPhi(phase, user) && !seen.has(user); user = misuse.input) {
    seen.add(user);
    const control = controlInput(phase, user);
    if (control !== null && roles[control] !== null && availableFrom(phase, control, user) === block) break;
    const inputs = operandsOf(phase, user);
    const index = inputs.findIndex((input) => input !== null && availableFrom(phase, input, user) === block);
    if (index < 0) break;
    misuse = { user, index, input: inputs[index] as NodeRow };
  }
  return misuse;
}

function describe(phase: Phase, { user, index, input }: Misuse, neededBy: NodeRow, defined: number): C2Problem {
  const use = neededBy === user ? 'this use' : `its use, through this node, by ${labelOf(phase, neededBy)}`;
  const blocks = explainDominance(phase, defined, scheduleEarly(phase).earliest[neededBy]);
  const message = `Input ${index}, ${labelOf(phase, input)}, does not dominate ${use}: ${blocks}`;
  return { node: phase.ids[user], rule: 'use-not-dominated', message, part: String(index) };
}

/** Names the block that has a value, the block that needs it, and their common dominator. They are blocks of `formBlocks`. */
export function explainDominance(phase: Phase, defined: number, needed: number): string {
  const common = formBlocks(phase).dominators.common(defined, needed);
  const [has, needs, above] = [defined, needed, common].map((block) => blockText(phase, block));
  return `it is defined in ${has} and needed in ${needs}, and their common dominator is ${above}`;
}

/** A block by the name that `show --blocks` gives it, and by the control node that it starts at. */
function blockText(phase: Phase, block: number): string {
  const { chains, blockBelow } = formBlocks(phase);
  const arm = controlGraphOf(phase).rows.find((row) => blockBelow[row] === block && !chains[block].includes(row));
  const ids = new Set(chains[block].map((row) => phase.ids[row]));
  const name = blocksOf(phase).blocks.find(({ nodes }) => nodes.some((id) => ids.has(id)))?.name;
  const start = arm === undefined ? chains[block].at(0) : arm;
  const where = start === undefined ? 'the entry' : `${arm === undefined ? 'from' : 'after'} ${labelOf(phase, start)}`;
  return name === undefined ? `the block ${where}` : `B${name} (${where})`;
}
