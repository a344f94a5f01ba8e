import { summaryOf } from '../../dialect/labels.ts';
import { describeFrame } from '../../dialect/positions.ts';
import { annotate } from '../../dialect/registry.ts';
import { namingFoldersOf, type Compilation } from '../../model/dump.ts';
import { isPartial } from '../../model/partial-phase.ts';
import type { NodeId } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { compilePattern } from '../../query/pattern.ts';
import { findNodes } from '../../query/query.ts';
import { compilationsNamed, preferringCode, withoutNested } from '../choices.ts';
import { phasesNamed } from '../phase-choices.ts';
import { qualifiedNameOf } from '../summary/columns.ts';
import { describeEnding, endingOf, findRestarts } from '../summary/outcome.ts';
import type { Rule } from './rules.ts';

/** What a rule found in one compilation. */
export interface RuleResult {
  /** The rule's name. */
  readonly rule: string;
  readonly compilation: number;
  readonly phase: number | null;
  /** Null if the rule could not be checked here, which is a failure. */
  readonly count: number | null;
  readonly passed: boolean;
  /** Why the rule could not be checked. */
  readonly problem: string | null;
  readonly nodes: readonly NodeId[];
}

export interface RuleCheck extends RuleResult {
  /** Of a failure, a line for each of its first nodes. */
  readonly sample: readonly string[];
}

const SAMPLE_SIZE = 10;

/** The compilations that a rule is about. An abandoned attempt made no code, and counts only if chosen by position. */
export function compilationsOf(rule: Rule, all: readonly Compilation[]): Compilation[] {
  const restarts = findRestarts(all);
  const { compilation: choice, method } = rule;
  const named = preferringCode(choice === undefined ? withoutNested(all) : compilationsNamed(all, choice));
  const isMethod = method === undefined ? null : methodTest(method);
  return named.filter(
    (one) =>
      (!restarts.has(one) || choice === String(one.position)) &&
      (!isMethod || [one.name ?? '', ...namingFoldersOf(one)].some(isMethod)),
  );
}

/** A name must match whole, so that a rule for `sum` never passes on `sumSquares` when `sum` was not compiled. */
function methodTest(method: string): (signature: string) => boolean {
  const literal = (part: string): string => part.replace(/[\\^$.|?+()[\]{}]/g, '\\$&');
  const source = method.replaceAll('::', '.').split('*').map(literal).join('.*');
  const pattern = compilePattern(`(?:.*[.$:])?${source}(?:\\(.*)?`);
  return (signature) => pattern.matchesWhole(qualifiedNameOf(signature)) || signature === method;
}

/** Checks a rule in one compilation. It reads nothing else, and its result is plain data. */
export async function checkRule(rule: Rule, compilation: Compilation): Promise<RuleCheck> {
  const found = phasesNamed(compilation, rule.phase ?? 'last');
  const position = found.length === 1 ? found[0].position : null;
  const subject = { rule: rule.name, compilation: compilation.position, phase: position };
  const problem = await problemOf(rule, compilation);
  if (problem !== null || position === null)
    return { ...subject, count: null, passed: false, problem, nodes: [], sample: [] };

  const graph = annotate(await compilation.readPhase(position));
  const { phase, dialect } = graph;
  const rows = findNodes(graph, rule.query);
  const passed = rows.length >= rule.min && rows.length <= rule.max;
  const sample = rows.slice(0, passed ? 0 : SAMPLE_SIZE).map((row) => {
    const frame = dialect.positions.framesOf(phase, row).slice(0, 1).map(describeFrame);
    return oneLine([dialect.labelOf(phase, row), ...frame, summaryOf(dialect, phase, row)].join('  ')).trimEnd();
  });
  const nodes = rows.map((row) => phase.ids[row]);
  return { ...subject, count: rows.length, passed, problem, nodes, sample };
}

/** A part of a graph, or the graph at which a compilation stopped, would pass rules that the real code does not. */
async function problemOf({ phase: choice }: Rule, compilation: Compilation): Promise<string | null> {
  const found = phasesNamed(compilation, choice ?? 'last');
  const ending = await endingOf(compilation);
  const stopped = ending.outcome === null || ending.outcome === 'done' ? null : describeEnding(ending);
  if (found.length > 1) return `${found.length} of its phases match "${choice}"`;
  if (found.length === 0) return `it has no phase "${choice ?? 'last'}"${stopped ? ` (${stopped})` : ''}`;
  if (found[0].incomplete) return `${found[0].name} is incomplete`;
  if (isPartial(await compilation.readPhase(found[0].position))) return `${found[0].name} is only a part of a graph`;
  return choice === undefined && stopped ? `it has no final code (${stopped})` : null;
}
