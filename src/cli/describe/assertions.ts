import type { RuleCheck } from '../../analysis/assert/check-rules.ts';
import type { TestCase } from '../../analysis/assert/junit.ts';
import { describeBounds, type Rule } from '../../analysis/assert/rules.ts';
import { methodTitleOf } from '../../analysis/summary/columns.ts';
import type { Compilation } from '../../model/dump.ts';
import { count, grouped, oneLine } from '../../model/text.ts';
import { phaseText } from './runs.ts';

/** A rule with what it found. */
export interface CheckedRule {
  readonly rule: Rule;
  readonly checks: { readonly compilation: Compilation; readonly check: RuleCheck }[];
  /** Why it selects nothing. */
  readonly error: string | null;
}

/** A word as a POSIX shell reads it back. */
function quoted(word: string): string {
  return /^[\w./:=+,@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** What went wrong in one compilation, with the nodes and the commands that open them. */
function describeFailure(
  rule: Rule,
  { compilation, check }: CheckedRule['checks'][0],
  files: readonly string[],
): string[] {
  const { phase, count: found, sample } = check;
  const place = `${methodTitleOf(compilation)}, compilation ${compilation.position}`;
  if (found === null || phase === null) return [oneLine(`${place}: not checked, since ${check.problem}`)];
  const where = found > 0 ? ['--where', rule.where.replace(/\s*\n\s*/g, ' ')] : [];
  const choice = [...files, '-c', String(compilation.position), '-p', String(phase), ...where].map(quoted).join(' ');
  return [
    `${place}, phase ${phaseText(compilation, phase)}: expected ${describeBounds(rule)}, found ${grouped(found)}`,
    ...sample.map((line) => `  ${line}`),
    ...(found > sample.length ? [`  and ${grouped(found - sample.length)} more`] : []),
    `  List: idealscope show ${choice}`,
    `  Open: idealscope ${choice}`,
  ];
}

export function describeChecks(rules: readonly CheckedRule[], files: readonly string[]): string[] {
  const failuresOf = ({ checks }: CheckedRule): CheckedRule['checks'] => checks.filter(({ check }) => !check.passed);
  const verdictOf = (one: CheckedRule): string => (one.error ? 'ERROR' : failuresOf(one).length > 0 ? 'FAIL' : 'ok');
  const lines = rules.flatMap((one) => [
    `${verdictOf(one).padEnd(5)} ${one.rule.name}${one.checks.length > 1 ? ` (${count(one.checks.length, 'compilation')})` : ''}`,
    ...failuresOf(one)
      .flatMap((failure) => describeFailure(one.rule, failure, files))
      .map((line) => `      ${line}`),
  ]);
  const passed = rules.filter((one) => verdictOf(one) === 'ok').length;
  return [...lines, '', `${grouped(passed)} of ${count(rules.length, 'rule')} passed.`];
}

export function testCasesOf(rules: readonly CheckedRule[], files: readonly string[]): TestCase[] {
  return rules.flatMap(({ rule, checks, error }): TestCase[] => {
    const group = rule.method ?? rule.compilation ?? 'all compilations';
    if (error) return [{ group, name: rule.name, fault: { kind: 'error', lines: error.split('\n') } }];
    // A CI server follows a test by its name, and positions change from run to run.
    const seen = new Map<string, number>();
    return checks.map((one) => {
      const method = methodTitleOf(one.compilation);
      const ordinal = (seen.get(method) ?? 0) + 1;
      seen.set(method, ordinal);
      const test = { group: method, name: ordinal > 1 ? `${rule.name} (${ordinal})` : rule.name };
      return one.check.passed
        ? test
        : { ...test, fault: { kind: 'failure', lines: describeFailure(rule, one, files) } };
    });
  });
}
