import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { absentNodeWarnings } from '../../analysis/absent-nodes.ts';
import { checkRule, compilationsOf, type RuleResult } from '../../analysis/assert/check-rules.ts';
import { makeRule, parseRules, type Rule, type RuleFields } from '../../analysis/assert/rules.ts';
import { phasesNamed } from '../../analysis/phase-choices.ts';
import { unknownPropertyWarnings } from '../../analysis/unknown-properties.ts';
import type { Compilation, Dump } from '../../model/dump.ts';
import { IdealscopeError, messageOf } from '../../model/errors.ts';
import { systemError } from '../../node/system-error.ts';
import { writeAtomically } from '../../node/write-file.ts';
import { propertiesIn } from '../../query/parse.ts';
import { wrappingOf } from '../../read/unpack/wrapping.ts';
import { noCompilationError } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { describeChecks, testCasesOf, type CheckedRule } from '../describe/assertions.ts';
import { compilationOption, examples, jsonOption, phaseOption, wholeNumber } from '../options.ts';
import { printError } from '../output.ts';
import { run, type Session } from '../session.ts';

interface Options extends Partial<RuleFields> {
  readonly rules?: string;
  readonly junit?: string;
  readonly json?: boolean;
}

async function rulesOf({ rules: path, where, ...fields }: Options): Promise<Rule[]> {
  if (where !== undefined) return [makeRule({ ...fields, where })];
  if (path === undefined) throw new IdealscopeError('Give a file of rules with --rules, or one rule with --where.');
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw systemError(`read the rules ${path}`, error);
  }
  const wrapping = wrappingOf(bytes);
  return parseRules(new TextDecoder(wrapping?.startsWith('utf-16') ? wrapping : 'utf-8').decode(bytes), path);
}

/** Why a rule has nothing to check; null if it has. */
function selectionError(rule: Rule, dump: Dump, chosen: readonly Compilation[]): string | null {
  if (chosen.length === 0) return noCompilationError(dump, rule.method ?? rule.compilation ?? '').message;
  const { phase = 'last' } = rule;
  try {
    if (!chosen.some((one) => phasesNamed(one, phase).length === 1)) choosePhase(chosen[0], phase);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

/** Goes through the dump once, so that no phase is decoded twice. */
async function checkRules(session: Session, dump: Dump, rules: readonly Rule[]): Promise<CheckedRule[]> {
  const plans = rules.map((rule) => {
    const chosen = compilationsOf(rule, dump.compilations);
    const error = selectionError(rule, dump, chosen);
    return { rule, error, chosen: new Set(error ? [] : chosen), checks: [] as CheckedRule['checks'] };
  });
  const needed = dump.compilations.filter((one) => plans.some(({ chosen }) => chosen.has(one)));
  for (const compilation of session.walk('Checking', needed)) {
    for (const { rule, chosen, checks } of plans) {
      if (chosen.has(compilation)) checks.push({ compilation, check: await checkRule(rule, compilation) });
    }
  }
  return plans;
}

/** A misspelt property or a wrong node number matches nothing, and so passes every rule that wants no node. */
async function warnOfUnknownNames(session: Session, { rule, checks }: CheckedRule): Promise<void> {
  if (checks.length === 0 || checks.some(({ check }) => check.count)) return;
  const compilations = checks.map(({ compilation }) => compilation);
  for (const message of await unknownPropertyWarnings(propertiesIn(rule.query), [], compilations))
    session.warn(message);
  const searched = checks.flatMap(({ compilation, check: { phase } }) =>
    phase === null ? [] : { compilation, position: phase },
  );
  for (const message of await absentNodeWarnings(rule.query, searched)) session.warn(message);
}

function resultsOf({ checks }: CheckedRule): RuleResult[] {
  return checks.map(({ check: { rule, compilation, phase, count, passed, problem, nodes } }) => {
    return { rule, compilation, phase, count, passed, problem, nodes };
  });
}

const ONE_RULE = ['where', 'min', 'max', 'method', 'compilation', 'phase'];

export const command: Command = new Command()
  .description('Check how many nodes a query matches, and fail if that breaks a rule.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(new Option('--rules <file>', 'rules in YAML or JSON').conflicts(ONE_RULE))
  .option('--where <query>', 'one rule: the nodes to count')
  .option('--min <n>', 'with --where: the fewest that pass (default: 1 unless --max is given)', wholeNumber)
  .option('--max <n>', 'with --where: the most that pass', wholeNumber)
  .option('--method <name>', 'with --where: the whole name of a method, such as Demo.saxpy; * is any text')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('--junit <file>', 'also write the results as JUnit XML')
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope assert dump.xml -c Demo.saxpy -p BEFORE_MATCHING --where "is:vector has:loop" --min 1',
      'idealscope assert dump.xml --where "is:allocation has:loop" --max 0',
      'idealscope assert dumps/ --rules rules.yaml --junit results.xml',
    ),
  )
  .addHelpText(
    'after',
    '\nA file of rules:\n  rules:\n    - method: Demo.saxpy\n      phase: BEFORE_MATCHING\n      where: is:range-check has:loop\n      max: 0',
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const rules = await rulesOf(options);
      const checked = await checkRules(session, await session.open(files), rules);
      if (options.junit !== undefined) {
        const { junitXml } = await import('../../analysis/assert/junit.ts');
        const inputs = [...files, ...(options.rules === undefined ? [] : [options.rules])];
        await writeAtomically(options.junit, junitXml(testCasesOf(checked, files)), inputs);
      }
      for (const one of checked) await warnOfUnknownNames(session, one);
      const errors = checked.flatMap(({ rule, error }) => (error ? { rule: rule.name, message: error } : []));
      const messages = errors.map(({ rule, message }) => `The rule "${rule}" selects nothing. ${message}`);
      if (errors.length === checked.length) throw new IdealscopeError(messages.join('\n'));
      session.progress.clear();
      for (const message of messages) printError(message);
      const results = checked.flatMap(resultsOf);
      const status = errors.length > 0 ? 2 : results.every(({ passed }) => passed) ? 0 : 1;
      return { json: { results, errors }, lines: () => describeChecks(checked, files), status };
    }),
  );
