import { InvalidArgumentError, Option } from 'commander';
import { literalTemplate } from '../query/template.ts';

/** Options that several commands have, so that each is spelled and explained once. */

export function compilationOption(): Option {
  return new Option(
    '-c, --compilation <choice>',
    "a position from `list`, id:N for a compile id, or part of the method's name",
  );
}

export function phaseOption(byDefault = 'last'): Option {
  return new Option(
    '-p, --phase <choice>',
    `a position, "last", a title in any case, or a name such as FINAL_CODE (default: ${byDefault})`,
  );
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON object');
}

export function textOption(): Option {
  return new Option('--text <template>', 'node text, such as "[idx] [name]"; \\n is a line break').argParser(
    (template) => literalTemplate(template.replaceAll('\\n', '\n')),
  );
}

/** Parses an option's value that must be 0, 1, 2... */
export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** Collects an option that may be given more than once. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The examples at the end of a command's help. */
export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
