import type { CompilationPair } from '../../analysis/same-method.ts';
import { differs, type Counts } from '../../compare/difference.ts';
import { diverges, type AlignedPhase, type Positions } from '../../compare/runs.ts';
import type { SettingChange } from '../../compare/settings.ts';
import { titleOf, type Compilation } from '../../model/dump.ts';
import { oneLine } from '../../model/text.ts';
import { table } from '../output.ts';
import { countCells, countsText } from './difference.ts';

interface RunComparison {
  readonly phases: readonly AlignedPhase[];
  readonly firstDivergence: Positions | null;
  readonly settings: readonly SettingChange[];
}

export function phaseText(compilation: Compilation, position: number | null): string {
  if (position === null) return 'the end';
  const { name, incomplete } = compilation.phases[position - 1];
  return oneLine(`${position} ${name}${incomplete ? ' (incomplete)' : ''}`);
}

function divergenceText(run: Compilation, otherRun: Compilation, divergence: Positions): string {
  const one = phaseText(run, divergence.from);
  const other = phaseText(otherRun, divergence.to);
  return one === other ? one : `${one}, against ${other}`;
}

function verdict(run: Compilation, otherRun: Compilation, { phases, firstDivergence }: RunComparison): string[] {
  if (!firstDivergence) return ['The runs do not diverge.'];
  const first = phases.find(({ counts }) => counts && differs(counts));
  if (phases.find(diverges)?.isPartial) {
    return [`The runs do not diverge before ${divergenceText(run, otherRun, firstDivergence)}. The rest is unknown.`];
  }
  return [
    `First divergence: ${divergenceText(run, otherRun, firstDivergence)}`,
    first?.counts
      ? `First graphs that differ: --from ${first.from} --to ${first.to} (${countsText(first.counts)})`
      : 'No phase that both runs have differs.',
  ];
}

export function describeRuns(run: Compilation, otherRun: Compilation, comparison: RunComparison): string[] {
  const rows = comparison.phases.map(({ from, to, name, counts, isPartial }) => [
    from ?? '',
    to ?? '',
    ...(counts ? countCells(counts, isPartial) : ['', '', '', '']),
    name,
  ]);
  const heading = ['from', 'to', 'added', 'removed', 'rewired', 'changed', 'phase'];
  const settings = comparison.settings.flatMap(({ name, before, after }) =>
    [
      before && `Only in the first run's ${name}: ${before}`,
      after && `Only in the second run's ${name}: ${after}`,
    ].filter(Boolean),
  );
  return [...table([heading, ...rows]), '', ...settings, ...verdict(run, otherRun, comparison)];
}

export interface PairOutcome extends CompilationPair {
  readonly firstDivergence: Positions | null;
  /** Where two phases were chosen, how they differ; null if a run lacks its phase. */
  readonly counts?: Counts | null;
}

function pairText({ from, to, firstDivergence, counts }: PairOutcome): string {
  if (!from || !to) return 'in one run only';
  if (counts === null) return firstDivergence ? 'only one run has the phase' : 'neither run has the phase';
  if (!firstDivergence) return 'none';
  return counts && differs(counts) ? countsText(counts) : divergenceText(from, to, firstDivergence);
}

export function describePairs(outcomes: readonly PairOutcome[]): string[] {
  if (outcomes.length === 0) return ['Neither dump has a compilation.'];
  const rows = outcomes.flatMap((outcome) => {
    const { from, to } = outcome;
    const either = from ?? to;
    if (!either) return [];
    const method = titleOf(either) + (either.osr ? ' (OSR)' : '');
    return [[from?.position ?? '', to?.position ?? '', pairText(outcome), method]];
  });
  const heading = outcomes.some(({ counts }) => counts !== undefined) ? 'difference' : 'first divergence';
  return table([['-c', '--other', heading, 'method'], ...rows]);
}
