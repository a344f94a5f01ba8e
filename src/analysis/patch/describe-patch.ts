// A patch report as plain text and as Markdown.
import type { SettingChange } from '../../compare/settings.ts';
import { count, grouped, oneLine } from '../../model/text.ts';
import { methodTitleOf } from '../summary/columns.ts';
import type { Divergence } from './method-change.ts';
import { isInOneRun, type MethodChange, type PatchReport } from './patch-report.ts';

export function describeDivergence({ from, to, fromName, toName }: Divergence): string {
  const one = from === null ? 'the end' : `${from} ${fromName}`;
  const other = to === null ? 'the end' : `${to} ${toName}`;
  return oneLine(`first divergence: ${one === other ? one : `${one}, against ${other}`}`);
}

/** Each is the start of a sentence, and the words that only one run has. */
export function describeSettings(settings: readonly SettingChange[]): { label: string; words: string }[] {
  return settings
    .flatMap(({ name, before, after }) => [
      { label: `Only in the earlier run's ${name}`, words: before },
      { label: `Only in the later run's ${name}`, words: after },
    ])
    .filter(({ words }) => words);
}

/** Such as `2 of 40 compilations changed, and 1 is in one run only.` */
export function describeTotals({ changes, compared }: Pick<PatchReport, 'changes' | 'compared'>): string {
  const lone = changes.filter(isInOneRun).length;
  const changed = changes.length - lone;
  if (compared === 0 && lone > 0) return 'The runs have no compilation in common.';
  const both = count(compared, 'compilation');
  const start = changed === 0 ? `No change in ${both}` : `${grouped(changed)} of ${both} changed`;
  return lone === 0 ? `${start}.` : `${start}, and ${grouped(lone)} ${lone === 1 ? 'is' : 'are'} in one run only.`;
}

function linesOf({ findings, firstDivergence }: MethodChange): string[] {
  const divergence = firstDivergence ? [describeDivergence(firstDivergence)] : [];
  return [...findings.map(({ message }) => oneLine(message)), ...divergence];
}

export function patchText(report: PatchReport): string[] {
  const choiceOf = ({ compilation, other }: MethodChange): string =>
    [compilation !== null && `-c ${compilation}`, other !== null && `--other ${other}`].filter(Boolean).join(' ');
  const paragraphs = [
    describeSettings(report.settings).map(({ label, words }) => `${label}: ${words}`),
    ...report.changes
      .filter((change) => !isInOneRun(change))
      .map((change) => [
        `${methodTitleOf(change)}  ${choiceOf(change)}`,
        ...linesOf(change).map((line) => `  ${line}`),
      ]),
    report.changes.filter(isInOneRun).map((change) => `${methodTitleOf(change)}: ${change.findings[0].message}`),
    [describeTotals(report)],
  ];
  return joinParagraphs(paragraphs);
}

export function patchMarkdown(report: PatchReport): string[] {
  const lone = report.changes.filter(isInOneRun);
  const paragraphs = [
    ['## Changes in compiled code'],
    [describeTotals(report)],
    describeSettings(report.settings).map(({ label, words }) => `- ${label}: ${codeSpan(words)}`),
    ...report.changes
      .filter((change) => !isInOneRun(change))
      .flatMap((change) => [
        [`### ${codeSpan(methodTitleOf(change))}`],
        linesOf(change).map((line) => `- ${escapeMarkdown(line)}`),
      ]),
    lone.length > 0 ? ['### In one run only'] : [],
    lone.map((change) => `- ${codeSpan(methodTitleOf(change))}: ${change.findings[0].message}`),
  ];
  return joinParagraphs(paragraphs);
}

function joinParagraphs(paragraphs: readonly (readonly string[])[]): string[] {
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
}

/** The fence is longer than any run of backticks in the text. */
function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A word that could be markup, a link or a mention becomes code. An underscore inside a word is no markup. */
function escapeMarkdown(text: string): string {
  const isPlain = (word: string): boolean => !/[\\`*[\]<>|&~$@#]|(?<![a-z\d])_|_(?![a-z\d])|:\/\/|www\./i.test(word);
  return text.replace(/\S+/g, (word) => (isPlain(word) ? word : codeSpan(word)));
}
