// Two JDKs describe the same graph in different words. This reduces both to what every JDK says alike.
import type { Compilation } from '../../../model/dump.ts';
import { idxOf } from '../../../model/node-index.ts';
import { isNodeText } from '../../../model/node-text.ts';
import { buildPhase, perPhase, type NodeRow, type Phase } from '../../../model/phase.ts';
import { callOf } from '../calls.ts';
import { isProjection } from '../control.ts';
import { integerConstantOf, isMachineNode, liveInput, originalValue } from '../values.ts';
import { hasMachineNodes, isConstant } from './kind.ts';

/** A JDK prints each of these in all of its phases, or in none. */
const TELLING_PROPERTIES = ['category', 'debug_idx', 'bottom_type', 'alias_index'];

/** Recent JDKs name their version. Older ones are told apart by what they print, and by how they number nodes. */
export async function areOfDifferentVersions(run: Compilation, otherRun: Compilation): Promise<boolean> {
  // Node text does not tell its version.
  for (const one of [run, otherRun]) if (one.phases.length > 0 && isNodeText(await one.readPhase(1))) return false;
  const release = await featureReleaseOf(run);
  if (release !== (await featureReleaseOf(otherRun))) return true;
  if (release !== undefined || run.phases.length === 0 || otherRun.phases.length === 0) return false;
  const habits = habitsOf(await run.readPhase(run.phases.length));
  const others = habitsOf(await otherRun.readPhase(otherRun.phases.length));
  return habits.some((habit, at) => habit !== undefined && others[at] !== undefined && habit !== others[at]);
}

/** Such as `25`. Updates and patched builds of one release print alike. */
async function featureReleaseOf(compilation: Compilation): Promise<string | undefined> {
  return (await compilation.readProperties()).get('vm')?.match(/build (\d+)/)?.[1];
}

/** A habit that the phase has no occasion to show is undefined. */
function habitsOf(phase: Phase): (boolean | undefined)[] {
  const keepsIds = hasMachineNodes(phase) ? phase.rows.some((row) => phase.ids[row] !== idxOf(phase, row)) : undefined;
  return [...TELLING_PROPERTIES.map((name) => phase.propertyNames.has(name)), keepsIds];
}

const COMMON_PROPERTIES = ['name', 'idealOpcode', 'debug_orig', 'bci', 'reg'];

/** The same nodes and edges, with only the properties that mean the same in every JDK. */
export const inCommonTerms = perPhase((phase): Phase => {
  const nodes = phase.rows.map((row) => {
    const properties = new Map([['dump_spec', commonDetailsOf(phase, row)]]);
    for (const name of COMMON_PROPERTIES) {
      const value = phase.property(row, name);
      if (value !== undefined) properties.set(name, value);
    }
    return { id: phase.ids[row], properties };
  });
  return buildPhase(nodes, { name: phase.name, compiler: phase.compiler, edges: phase.edges });
});

/** Types are left out, since each JDK words them anew, and so are probabilities, since each profiles for another time. */
function commonDetailsOf(phase: Phase, row: NodeRow): string {
  const call = callOf(phase, row);
  if (call) return `${call.kind} ${call.target?.replace(/^_|_(Java|blob|C)$/g, '')}`;
  const details = phase.property(row, 'dump_spec') ?? '';
  if (phase.opcode(row) === 'CountedLoop') return /\b(pre|main|post)(?= of )/.exec(details)?.[0] ?? '';
  // Between two JDKs, the immediates of machine nodes are not compared.
  if (isMachineNode(phase, row)) return '';
  if (isConstant(phase, row)) return commonConstantOf(phase, row, details);
  if (isProjection(phase, row)) return /^(?:#|Parm)\d+/.exec(details)?.[0] ?? '';
  return phase.opcode(row) === 'Bool' ? details.trim() : '';
}

function commonConstantOf(phase: Phase, row: NodeRow, details: string): string {
  if (phase.uses(row).every(({ user, index }) => isJvmDetail(phase, user, index))) return 'a detail of the JVM';
  return integerConstantOf(phase, row) ?? /(?:ft|dbl)con:\S+|\bnull$/i.exec(details.trim())?.[0].toLowerCase() ?? '';
}

const TRAP_REQUEST_INPUT = 5;

/** Each JDK numbers the reasons of traps, and lays out its threads, in its own way. */
function isJvmDetail(phase: Phase, user: NodeRow, index: number): boolean {
  if (callOf(phase, user)?.kind === 'trap') return index === TRAP_REQUEST_INPUT;
  const address = phase.opcode(user) === 'AddP' ? liveInput(phase, user, 2) : null;
  return address !== null && phase.opcode(originalValue(phase, address)) === 'ThreadLocal';
}
