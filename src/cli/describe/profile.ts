import type { CompilationWork } from '../../analysis/profile/compiler-work.ts';
import { UNPLACED_LABELS } from '../../analysis/profile/count-samples.ts';
import type { HotSpots } from '../../analysis/profile/hot-spots.ts';
import type { UnplacedReason } from '../../analysis/profile/place-stack.ts';
import type { Profile } from '../../analysis/profile/profile.ts';
import {
  describePlace,
  type PositionReport,
  type SamplesReport,
  type SiteReport,
} from '../../analysis/profile/report.ts';
import { type Compilation, titleOf } from '../../model/dump.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeId, Phase } from '../../model/phase.ts';
import { qualifiedName } from '../../model/recording.ts';
import { byteSize, count, grouped, oneLine, percent, shorten, timeSpan } from '../../model/text.ts';
import { table } from '../output.ts';

type Row = readonly (string | number)[];

/** One compilation in the report. */
export interface CompilationReport extends SamplesReport, CompilationWork {
  readonly compilation: Compilation;
  readonly phasePosition: number | null;
  /** Each node that the report names, by its idx. */
  readonly labels: ReadonlyMap<NodeId, string>;
}

const LONGEST_NAME = 90;
const MOST_NODES = 6;

export function labelsOf(phase: Phase | null, ids: readonly NodeId[]): Map<NodeId, string> {
  const rows = ids.flatMap((id) => phase?.rowOf(id) ?? []);
  return new Map(phase ? rows.map((row) => [phase.ids[row], idxOf(phase, row)]) : []);
}

function section(title: string, heads: Row, rows: readonly Row[], top: number): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > top ? [`and ${grouped(rows.length - top)} more`] : [];
  return ['', oneLine(title), ...[...table([heads, ...rows.slice(0, top)]), ...more].map((line) => `  ${line}`)];
}

function share(samples: number, total: number): Row {
  return [samples, percent(samples, total).padStart(5)];
}

export function describeHotSpots({ recording }: Profile, spots: HotSpots, top: number): string[] {
  const total = recording.samples.count;
  const span = recording.duration > 0 ? ` in ${timeSpan(recording.duration)}` : '';
  const methods = spots.methods
    .filter(({ samples }) => samples > 0)
    .map((hot) => [
      ...share(hot.samples, total),
      percent(hot.total, total).padStart(12),
      shorten(hot.method, LONGEST_NAME),
    ]);
  const positions = spots.positions.map((hot) => [
    ...share(hot.samples, total),
    describePlace({ ...hot, method: shorten(hot.method, LONGEST_NAME) }),
    [...hot.types.keys()].join(', '),
  ]);
  const frameTypes = [...spots.frameTypes].map(([type, frames]) => `${grouped(frames)} ${type}`).join(', ');
  return [
    oneLine(`${recording.name}: ${count(total, 'sample')}${span}`),
    ...(frameTypes ? [oneLine(`Frames: ${frameTypes}`)] : []),
    ...(spots.withoutStack > 0 ? [`${count(spots.withoutStack, 'sample has', 'samples have')} no stack.`] : []),
    ...section('Hot methods', ['samples', 'share', 'with callees', 'method'], methods, top),
    ...section('Hot positions', ['samples', 'share', 'method @ bci', 'frame types'], positions, top),
  ];
}

/** Accounts for every sample. */
export function describeWhereabouts({ recording, counts }: Profile, top: number): string[] {
  const total = recording.samples.count;
  const inCompilations = [...counts.compilations].map(([compilation, { samples }]) => [
    ...share(samples, total),
    compilation.position,
    `${titleOf(compilation)}${compilation.osr ? ' (OSR)' : ''}`,
  ]);
  const elsewhere = (Object.entries(counts.unplaced) as [UnplacedReason, number][])
    .filter(([, samples]) => samples > 0)
    .map(([reason, samples]) => [...share(samples, total), UNPLACED_LABELS[reason]]);
  return [
    ...section('Hot compilations', ['samples', 'share', '#', 'method'], inCompilations, top),
    ...section('Samples in none of the compilations', ['samples', 'share', 'where'], elsewhere, Infinity),
  ];
}

function nodeList(
  ids: readonly NodeId[],
  labels: CompilationReport['labels'] | undefined,
  inferred: readonly NodeId[] = [],
): string {
  const own = ids.filter((id) => !inferred.includes(id)).map((id) => labels?.get(id) ?? id);
  const byNumber = (a: string, b: string): number => Number.parseInt(a) - Number.parseInt(b);
  const all = [...own.sort(byNumber), ...inferred.map((id) => `${labels?.get(id) ?? id}?`).sort(byNumber)];
  return [...all.slice(0, MOST_NODES), ...(all.length > MOST_NODES ? [`+${all.length - MOST_NODES}`] : [])].join(' ');
}

const MATCH_NOTES = {
  bytecode: '',
  method: ' (by method)',
  inlined: ' (its inlined callee)',
  call: ' (the call of it)',
};

export function describeCompilation(report: CompilationReport, total: number, top: number, inFull: boolean): string[] {
  const { compilation, phasePosition, labels } = report;
  const rowOf = (position: PositionReport): Row => [
    ...share(position.samples, total),
    position.native,
    position.match ? nodeList(position.nodes, labels, position.inferred) + MATCH_NOTES[position.match] : 'no node',
    [describePlace(position), ...position.callers.map((caller) => describePlace({ ...caller, line: null }))].join(
      ' < ',
    ),
  ];
  const rows = [...report.positions, ...report.unplacedPositions].sort((a, b) => b.samples - a.samples).map(rowOf);
  const phase = phasePosition === null ? 'no phase' : compilation.phases[phasePosition - 1].name;
  const unplaced = report.unplaced > 0 ? `, ${grouped(report.unplaced)} of them on no node` : '';
  const title = `${compilation.position}  ${titleOf(compilation)}, ${phase}: ${count(report.samples, 'sample')}${unplaced}`;
  const positions = section(title, ['samples', 'share', 'native', 'nodes', 'position'], rows, top);
  if (!inFull) return positions;
  const times = compilation.phases.flatMap(({ position, name }, i) => {
    const time = report.phaseTimes[i];
    return time === null ? [] : [[position, timeSpan(time).padStart(9), name]];
  });
  const calls = report.notInlined.map(({ caller, bci, callee, reason }) => [
    `${qualifiedName(caller)} @ ${bci}`,
    callee,
    reason,
  ]);
  return [
    ...(positions.length > 0 ? positions : ['', oneLine(title)]),
    ...(report.failure === null ? [] : ['', oneLine(`The compilation failed: ${report.failure}`)]),
    ...section(`Compiled in ${timeSpan(report.compileTime ?? 0)}`, ['#', 'time'.padStart(9), 'phase'], times, Infinity),
    ...section('Not inlined', ['call', 'callee', 'reason'], calls, Infinity),
  ];
}

export function describeSites(
  sites: readonly SiteReport[],
  reports: readonly CompilationReport[],
  top: number,
): string[] {
  const labels = new Map(reports.map((report) => [report.compilation.position, report.labels]));
  const where = ({ stack, unknownBecause }: SiteReport): string =>
    stack.length > 0 ? describePlace(stack[0]) : `unknown: ${unknownBecause}`;
  const inDump = ({ compilation, nodes, next }: SiteReport): string => {
    if (compilation === null) return '';
    const marked = nodes.length > 0 ? `node ${nodeList(nodes, labels.get(compilation))}` : 'no node';
    return `compilation ${compilation}, ${marked}${next === null ? '' : `; next is compilation ${next}`}`;
  };
  const list = (kind: SiteReport['kind'], title: string, heads: Row, cells: (site: SiteReport) => Row): string[] => {
    const rows = sites
      .filter((site) => site.kind === kind)
      .map((site) => [site.count, ...cells(site), where(site), inDump(site)]);
    return section(title, ['count', ...heads, 'site'], rows, top);
  };
  const virtualStacks = sites
    .filter(({ thread, stack }) => thread?.endsWith('(virtual)') && stack.length > 0)
    .slice(0, top)
    .flatMap(({ thread, stack }) => [
      '',
      oneLine(`  The stack of ${thread}:`),
      ...stack.map((frame) => oneLine(`    ${describePlace(frame)}`)),
    ]);
  return [
    ...list('deoptimization', 'Deoptimizations', ['compile id', 'reason', 'action'], (site) => [
      site.compileId ?? '',
      site.subject,
      site.action ?? '',
    ]),
    ...list('allocation', 'Allocation samples', ['weight', 'class'], (site) => [byteSize(site.bytes), site.subject]),
    ...list('valueBasedLock', 'Locks on value-based classes', ['class', 'thread'], (site) => [
      site.subject,
      site.thread ?? '',
    ]),
    ...virtualStacks,
  ];
}
