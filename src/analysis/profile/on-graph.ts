// What the explorer asks about the samples of the graph on view.
import type { NodeRow } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import type { NodeRef } from '../../workspace/tab-state.ts';
import type { ShownGraph } from '../shown-graph.ts';
import { callTreeOf } from './flame-graph.ts';
import { isJavaFrame } from './frames.ts';
import type { PhaseSamples, PlacedPosition, PositionMatch, SampledPosition } from './phase-samples.ts';
import { describePlace, reportPosition } from './report.ts';
import { nodesOfSite } from './sites.ts';

export interface PositionRow {
  /** Such as `Hot.mix @ 11 (line 36)`, and then the calls through which it is inlined. */
  readonly frames: readonly string[];
  readonly samples: number;
  readonly native: number;
  /** Null if the position has no node in this phase. */
  readonly match: PositionMatch | null;
  /** The hottest last. */
  readonly nodes: readonly NodeRef[];
}

/** What a recording says about one node. */
export interface NodeProfile {
  readonly positions: readonly PositionRow[];
  readonly inferred: boolean;
  /** The indexes of the sites that mark it. */
  readonly sites: readonly number[];
  /** The frames of the flame graph in which its samples are. */
  readonly frames: readonly number[];
}

function samplesOn({ source, now }: ShownGraph): Promise<PhaseSamples> | undefined {
  return source.profile?.samplesOnPhase(now.compilation, now.ref.phase);
}

function rowOf(
  { now }: ShownGraph,
  onPhase: PhaseSamples,
  position: SampledPosition & Partial<PlacedPosition>,
): PositionRow {
  const { samples, native, callers, ...top } = reportPosition(position);
  const nodes = onPhase.hottestLast(position.rows ?? []).map((row) => ({ ...now.ref, id: onPhase.phase.ids[row] }));
  const frames = [top, ...callers].map((frame) => oneLine(describePlace(frame)));
  return { frames, samples, native, match: position.match ?? null, nodes };
}

/** The sampled positions of the compilation on view, the hottest first. */
export async function sampledPositions(shown: ShownGraph): Promise<PositionRow[]> {
  const onPhase = await samplesOn(shown);
  if (!onPhase) return [];
  const positions = [...onPhase.positions, ...onPhase.unplacedPositions];
  return positions.map((position) => rowOf(shown, onPhase, position)).sort((a, b) => b.samples - a.samples);
}

export async function nodeProfile(shown: ShownGraph, ref: NodeRef): Promise<NodeProfile | null> {
  const { profile } = shown.source;
  const onPhase = await samplesOn(shown);
  const [id] = await shown.idsOf([ref]);
  const row: NodeRow | undefined = onPhase?.phase.rowOf(id);
  if (!profile || !onPhase || row === undefined) return null;
  const { recording } = profile;
  const positions = onPhase.positionsAt(row);
  const frames = positions.flatMap(({ stacks, path }) =>
    stacks.flatMap((stack) => {
      const nativeFrames = recording.framesOf(stack).findIndex(isJavaFrame);
      return callTreeOf(recording)
        .idsOf(stack)
        .slice(0, nativeFrames + path.length);
    }),
  );
  const sites = [...(await profile.sites()).entries()].filter(
    ([, site]) => site.place?.compilation === shown.now.compilation && nodesOfSite(onPhase.nodes, site).includes(row),
  );
  return {
    positions: positions.map((position) => rowOf(shown, onPhase, position)),
    inferred: onPhase.nodes.isInferred(row),
    sites: sites.map(([index]) => index),
    frames: [...new Set(frames)],
  };
}
