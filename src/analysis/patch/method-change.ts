import { compare } from '../../compare/compare.ts';
import { countsOf, differs, type CompareOptions } from '../../compare/difference.ts';
import { compareRuns, firstDivergence, optionsAcross, type Positions } from '../../compare/runs.ts';
import { dialectOf } from '../../dialect/registry.ts';
import type { Compilation } from '../../model/dump.ts';
import { phasesNamed } from '../phase-choices.ts';
import { ALL_COUNT_KEYS, figuresAt, type CountKey } from '../summary/figures.ts';
import { describeEnding, endingOf } from '../summary/outcome.ts';
import { countFindings, trapFindings } from './count-findings.ts';
import { NO_NODES, type RunFigures, type Finding } from './finding.ts';
import { inliningFindings } from './inlining-findings.ts';
import { loopFindings } from './loop-findings.ts';

/** The first phases in which two runs differ, with their titles. A side is null where that run has ended. */
export interface Divergence extends Positions {
  readonly fromName: string | null;
  readonly toName: string | null;
}

/** What differs between two compilations of a method. */
export interface CodeChange {
  /** The phases that the findings are about. A side is null where that run lacks the phase. */
  readonly phases: Positions;
  readonly findings: readonly Finding[];
  /** How large the change is: the sum of the changes of all counts, in which those inside loops weigh more. */
  readonly size: number;
  readonly firstDivergence: Divergence | null;
}

/** The counts in the order of their findings: what costs most at run time comes first. */
const COSTLY_COUNTS: readonly CountKey[] = ['allocations', 'locks', 'vectorizedLoops', 'virtualCalls', 'calls'];
const OTHER_COUNTS: readonly CountKey[] = ['rangeChecks', 'nullChecks', 'spills', 'vectors', 'loads', 'stores'];
const LOOP_WEIGHT = 10;

/** Compares the phases that `choice` names. It reads nothing but these two compilations. Null if nothing changed. */
export async function compareCode(
  earlier: Compilation,
  later: Compilation,
  choice = 'last',
): Promise<CodeChange | null> {
  const [from, to] = [earlier, later].map((compilation) => {
    const found = phasesNamed(compilation, choice);
    return found.length === 1 ? found[0].position : null;
  });
  const findings = await outcomeFindings(earlier, later);
  const before = from === null ? null : await versionOf(earlier, from);
  const after = to === null ? null : await versionOf(later, to);
  const endedElsewhere = findings.length > 0 && choice === 'last';
  if (before && after && !endedElsewhere && isSameStep(before, after, choice)) {
    findings.push(...codeFindings(before, after));
    if (findings.length === 0)
      findings.push(...graphFindings(before, after, await optionsAcross(before.dialect, earlier, later)));
  } else if (findings.length === 0 && (before || after)) findings.push(phaseFinding(before, after));
  if (findings.length === 0) return null;
  const size = before && after ? sizeOfChange(before, after) : ((before ?? after)?.counts.nodes ?? 0);
  return { phases: { from, to }, findings, size, firstDivergence: await divergenceOf(earlier, later) };
}

async function versionOf(compilation: Compilation, position: number): Promise<RunFigures> {
  const dialect = dialectOf(compilation);
  const phase = await compilation.readPhase(position);
  const method = await compilation.readMethod();
  return { dialect, phase, method, ...(await figuresAt(compilation, position)) };
}

async function outcomeFindings(earlier: Compilation, later: Compilation): Promise<Finding[]> {
  const before = await endingOf(earlier);
  const after = await endingOf(later);
  if (before.outcome === after.outcome || before.outcome === null || after.outcome === null) return [];
  const message = `${describeEnding(before)} → ${describeEnding(after)}`;
  return [{ kind: 'outcome', before: before.outcome, after: after.outcome, message, nodes: NO_NODES }];
}

/** The last phases of two compilations that stop at different steps would differ in everything, as would cut ones. */
function isSameStep({ dialect, phase }: RunFigures, after: RunFigures, choice: string): boolean {
  if (phase.incomplete || after.phase.incomplete) return false;
  const { titleKey } = dialect.comparison;
  const bothFinal = [phase, after.phase].every(({ name }) => dialect.pipeline.isFinal(name));
  return choice !== 'last' || bothFinal || titleKey(phase.name) === titleKey(after.phase.name);
}

function phaseFinding(...versions: [RunFigures | null, RunFigures | null]): Finding {
  const [before, after] = versions.map((one) => one && one.phase.name + (one.phase.incomplete ? ' (incomplete)' : ''));
  const message = `not compared: the phases are ${before ?? 'missing'} and ${after ?? 'missing'}`;
  return { kind: 'phase', before, after, message, nodes: NO_NODES };
}

function codeFindings(before: RunFigures, after: RunFigures): Finding[] {
  const counts = (...keys: readonly CountKey[]): Finding[] => keys.flatMap((key) => countFindings(before, after, key));
  return [
    ...loopFindings(before, after),
    ...counts(...COSTLY_COUNTS),
    ...inliningFindings(before, after),
    ...counts(...OTHER_COUNTS, 'traps'),
    ...trapFindings(before, after),
    ...counts('safepoints', 'inlinedMethods', 'loops', 'nodes'),
  ];
}

/** A patch may change the code and no count, as when it replaces one instruction with another. */
function graphFindings(before: RunFigures, after: RunFigures, options: CompareOptions): Finding[] {
  const difference = compare(before.dialect, before.phase, after.phase, options);
  const counts = countsOf(difference);
  if (!differs(counts)) return [];
  const parts = Object.entries(counts).flatMap(([word, amount]) => (amount > 0 ? `${amount} ${word}` : []));
  const { added, removed, rewired, changed } = difference;
  return [
    {
      kind: 'graph',
      before: null,
      after: { ...counts },
      message: `the counts are equal, but not the nodes: ${parts.join(', ')}`,
      nodes: { before: removed, after: [...new Set([...added, ...rewired, ...changed])] },
    },
  ];
}

function sizeOfChange(before: RunFigures, after: RunFigures): number {
  const distance = (part: 'counts' | 'inLoops'): number =>
    ALL_COUNT_KEYS.reduce((sum, key) => sum + Math.abs((after[part][key] ?? 0) - (before[part][key] ?? 0)), 0);
  return distance('counts') + LOOP_WEIGHT * distance('inLoops');
}

async function divergenceOf(earlier: Compilation, later: Compilation): Promise<Divergence | null> {
  const positions = await firstDivergence(earlier, later, compareRuns(dialectOf(earlier), earlier, later));
  if (!positions) return null;
  const nameAt = ({ phases }: Compilation, position: number | null): string | null =>
    position === null ? null : phases[position - 1].name;
  return { ...positions, fromName: nameAt(earlier, positions.from), toName: nameAt(later, positions.to) };
}
