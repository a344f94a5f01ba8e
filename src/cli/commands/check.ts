import { Command } from 'commander';
import { newProblems, type CheckedPhase } from '../../analysis/check.ts';
import { type Compilation, titleOf } from '../../model/dump.ts';
import { count, oneLine } from '../../model/text.ts';
import { byCompilation, tasksOf } from '../../node/threads/tasks.ts';
import { chooseCompilations } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { compilationOption, examples, jsonOption, phaseOption } from '../options.ts';
import { run, type Session } from '../session.ts';

interface Options {
  readonly compilation?: string;
  readonly phase?: string;
  readonly json?: boolean;
}

interface Found {
  readonly compilation: number;
  readonly phase: number;
  readonly node: string;
  readonly message: string;
  readonly rule: string;
}

interface Report {
  readonly problems: Found[];
  readonly lines: string[];
  checked: number;
  /** How many of the checked phases are fragments or damaged. */
  partial: number;
}

function addToReport(compilation: Compilation, phases: readonly CheckedPhase[], report: Report): void {
  phases.forEach((checked, at) => {
    const { position, isPartial } = checked;
    const problems = newProblems(checked, phases[at - 1]);
    report.checked++;
    if (isPartial) report.partial++;
    if (problems.length === 0) return;
    const { name } = compilation.phases[position - 1];
    report.lines.push(oneLine(`-c ${compilation.position} -p ${position}  ${titleOf(compilation)}: ${name}`));
    for (const { node, label, message, rule } of problems) {
      report.problems.push({ compilation: compilation.position, phase: position, node, message, rule });
      report.lines.push(`  ${oneLine(`${label} (id:${node}): ${message} [${rule}]`)}`);
    }
  });
}

/** The phase that `-p` names in each compilation. One that bailed out may lack it, which is an error only if all do. */
function choosePhases(
  compilations: readonly Compilation[],
  choice: string,
  session: Session,
): Map<Compilation, number[]> {
  const errors: unknown[] = [];
  const chosen = new Map<Compilation, number[]>();
  for (const compilation of compilations) {
    try {
      chosen.set(compilation, [choosePhase(compilation, choice)]);
    } catch (error) {
      errors.push(error);
      chosen.set(compilation, []);
    }
  }
  if (errors.length === 0) return chosen;
  if (errors.length === compilations.length) throw errors[0];
  session.warn(`Skipped ${count(errors.length, 'compilation')} in which "${choice}" names no single phase.`);
  return chosen;
}

function summary({ problems, checked }: Report): string {
  return `${problems.length === 0 ? 'No problems' : count(problems.length, 'problem')} in ${count(checked, 'phase')}.`;
}

function caveat({ partial }: Report): string[] {
  if (partial === 0) return [];
  return [
    `Only a part of ${count(partial, 'phase')} is there, so problems of reachability, dominance and missing inputs are unknown.`,
  ];
}

export const command: Command = new Command()
  .description('Look for defects in the graphs and OOP maps, and name the first phase of each. Exits with 1 if any.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption('every phase'))
  .addOption(jsonOption())
  .addHelpText('after', examples('idealscope check dump.xml', 'idealscope check dump.xml -c saxpy -p "final code"'))
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const compilations = chooseCompilations(await session.open(files), options.compilation);
      const positions = options.phase === undefined ? undefined : choosePhases(compilations, options.phase, session);
      const report: Report = { problems: [], lines: [], checked: 0, partial: 0 };
      const tasks = tasksOf(
        compilations,
        (one) => positions?.get(one)?.map((position) => one.phases[position - 1]) ?? one.phases,
      );
      const checked = byCompilation(tasks, await session.spread('Checking', 'check', tasks, undefined));
      for (const [compilation, phases] of checked) addToReport(compilation, phases, report);
      const { problems, lines } = report;
      return {
        json: { problems },
        lines: () => [...lines, summary(report), ...caveat(report)],
        status: problems.length > 0 ? 1 : 0,
      };
    }),
  );
