// A profile as plain data, for the `profile` command and the explorer.
import type { Compilation } from '../../model/dump.ts';
import type { NodeId } from '../../model/phase.ts';
import { qualifiedName, type StackFrame } from '../../model/recording.ts';
import type { NodePositions } from './node-positions.ts';
import type { PhaseSamples, PositionMatch, SampledPosition } from './phase-samples.ts';
import type { Profile } from './profile.ts';
import { describeThread, nodesOfSite, type Site } from './sites.ts';

export interface FrameReport {
  readonly method: string;
  readonly bci: number | null;
  readonly line: number | null;
  readonly type: string | null;
}

export interface PositionReport extends Omit<FrameReport, 'type'> {
  readonly samples: number;
  /** How many of the samples were in native code, the JVM or the kernel, called from here. */
  readonly native: number;
  /** The calls through which the method is inlined, innermost first. */
  readonly callers: readonly Omit<FrameReport, 'type'>[];
  readonly match: PositionMatch | null;
  readonly nodes: readonly NodeId[];
  /** Those of the nodes whose position is inferred. */
  readonly inferred: readonly NodeId[];
}

export interface SamplesReport {
  readonly samples: number;
  /** The samples whose position has no node in the phase. */
  readonly unplaced: number;
  readonly positions: readonly PositionReport[];
  readonly unplacedPositions: readonly PositionReport[];
}

export interface SiteReport extends Pick<
  Site,
  'kind' | 'subject' | 'action' | 'count' | 'bytes' | 'compileId' | 'unknownBecause'
> {
  readonly thread: string | null;
  readonly stack: readonly FrameReport[];
  /** The positions of its compilation and, for a deoptimization, of the next one of that method. */
  readonly compilation: number | null;
  readonly next: number | null;
  readonly nodes: readonly NodeId[];
}

export function reportFrame({ method, bci, line, type }: StackFrame): FrameReport {
  return { method: qualifiedName(method), bci, line, type };
}

/** Such as `Hot.mix @ 11 (line 36)`. */
export function describePlace({ method, bci, line }: Omit<FrameReport, 'type'>): string {
  return `${method}${bci === null ? '' : ` @ ${bci}`}${line === null ? '' : ` (line ${line})`}`;
}

export function reportPosition({ path, byMethod, samples, native }: SampledPosition): PositionReport {
  const [top, ...callers] = path.map(({ method, bci, line }) => ({ method: qualifiedName(method), bci, line }));
  const place = byMethod ? { ...top, bci: null, line: null } : top;
  return { ...place, samples, native, callers, match: null, nodes: [], inferred: [] };
}

/** A compilation's samples by position, with the nodes of a phase, or with none if it has no phase. */
export function reportSamples(profile: Profile, compilation: Compilation, onPhase: PhaseSamples | null): SamplesReport {
  if (!onPhase) {
    const { samples = 0, positions = [] } = profile.counts.compilations.get(compilation) ?? {};
    return { samples, unplaced: samples, positions: [], unplacedPositions: positions.map(reportPosition) };
  }
  const { phase, nodes } = onPhase;
  const positions = onPhase.positions.map((position) => ({
    ...reportPosition(position),
    match: position.match,
    nodes: position.rows.map((row) => phase.ids[row]),
    inferred: position.rows.filter((row) => nodes.isInferred(row)).map((row) => phase.ids[row]),
  }));
  const { samples, unplaced, unplacedPositions } = onPhase;
  return { samples, unplaced, positions, unplacedPositions: unplacedPositions.map(reportPosition) };
}

/** A site, with its nodes in a phase of its compilation if one is given. */
export function reportSite(profile: Profile, site: Site, nodes: NodePositions | undefined): SiteReport {
  const { kind, subject, action, count, bytes, compileId, unknownBecause, place } = site;
  const next = place && kind === 'deoptimization' ? profile.successorOf(place.compilation) : null;
  return {
    ...{ kind, subject, action, count, bytes, compileId, unknownBecause },
    thread: site.thread && describeThread(site.thread),
    stack: site.stack.map(reportFrame),
    compilation: place?.compilation.position ?? null,
    next: next?.position ?? null,
    nodes: nodes ? nodesOfSite(nodes, site).map((row) => nodes.phase.ids[row]) : [],
  };
}
