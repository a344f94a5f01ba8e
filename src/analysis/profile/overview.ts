// What the Profile panel asks about the whole recording.
import type { Compilation } from '../../model/dump.ts';
import { oneLine } from '../../model/text.ts';
import type { CompilationKey, NodeRef, PhaseRef } from '../../workspace/tab-state.ts';
import type { OpenFiles } from '../open-files.ts';
import { UNPLACED_LABELS } from './count-samples.ts';
import { callTreeOf, type FlameFrame } from './flame-graph.ts';
import { addTo, type HotMethod, hotSpotsOf, largestFirst } from './hot-spots.ts';
import { nodePositionsIn } from './node-positions.ts';
import type { UnplacedReason } from './place-stack.ts';
import { describePlace, reportFrame } from './report.ts';
import { describeThread, nodesOfSite, type Site } from './sites.ts';

export interface SiteRow extends Pick<Site, 'kind' | 'count' | 'bytes' | 'unknownBecause'> {
  /** Its place among the profile's sites. */
  readonly index: number;
  /** The class, or the reason and the action. */
  readonly subject: string;
  readonly thread: string | null;
  /** Its top frame first. */
  readonly stack: readonly string[];
  readonly compilation: CompilationKey | null;
  /** For a deoptimization, the next compilation of the method. */
  readonly next: CompilationKey | null;
}

export interface ProfileOverview {
  /** The largest count first, as in all lists here. */
  readonly frameTypes: readonly string[];
  readonly methods: readonly HotMethod[];
  /** The samples that are in none of the dump's compilations. */
  readonly unplaced: readonly { readonly where: string; readonly samples: number }[];
  readonly sites: readonly SiteRow[];
  readonly eventTypes: readonly { readonly type: string; readonly count: number }[];
  readonly warnings: readonly string[];
}

/** Nodes to show, with the phase that has them. */
export interface NodesToShow {
  readonly place: PhaseRef;
  readonly nodes: readonly NodeRef[];
}

const MOST_ROWS = 2000;
const MOST_FRAMES = 64;

export function siteRow(files: OpenFiles, site: Site, index: number): SiteRow {
  const { kind, count, bytes, unknownBecause, place } = site;
  const next = place && kind === 'deoptimization' ? files.profile?.successorOf(place.compilation) : null;
  return {
    ...{ index, kind, count, bytes, unknownBecause },
    subject: oneLine(site.action === null ? site.subject : `${site.subject}, ${site.action}`),
    thread: site.thread && oneLine(describeThread(site.thread)),
    stack: site.stack.slice(0, MOST_FRAMES).map((frame) => oneLine(describePlace(reportFrame(frame)))),
    compilation: place && files.keyOf(place.compilation),
    next: next ? files.keyOf(next) : null,
  };
}

export async function profileOverview(files: OpenFiles): Promise<ProfileOverview | null> {
  const { profile } = files;
  if (!profile) return null;
  const spots = hotSpotsOf(profile.recording);
  const unplaced = Object.entries(profile.compilations.length > 0 ? profile.counts.unplaced : {});
  const sites = (await profile.sites()).map((site, index) => ({ site, index }));
  return {
    frameTypes: [...spots.frameTypes.keys()].map(oneLine),
    methods: spots.methods
      .filter(({ samples }) => samples > 0)
      .slice(0, MOST_ROWS)
      .map((hot) => ({ ...hot, method: oneLine(hot.method) })),
    unplaced: (unplaced as [UnplacedReason, number][])
      .filter(([, samples]) => samples > 0)
      .map(([reason, samples]) => ({ where: UNPLACED_LABELS[reason], samples })),
    sites: sites
      .filter(({ site, index }) => index < MOST_ROWS || site.kind !== 'allocation')
      .map(({ site, index }) => siteRow(files, site, index)),
    eventTypes: [...largestFirst(profile.recording.eventCounts)].map(([type, count]) => ({ type, count })),
    warnings: profile.warnings.map(({ message }) => message),
  };
}

export function flameGraph({ profile }: OpenFiles, zoomedId: number): FlameFrame[] {
  return profile ? callTreeOf(profile.recording).framesAround(zoomedId) : [];
}

/** The phase on view if it is of this compilation, and else the last. */
function phaseToShow(files: OpenFiles, compilation: Compilation, current: PhaseRef | null): PhaseRef | null {
  const key = files.keyOf(compilation);
  if (key === null || compilation.phases.length === 0) return null;
  return { compilation: key, phase: current?.compilation === key ? current.phase : compilation.phases.length };
}

/** The nodes that have the samples of a frame of the flame graph, or of a method, in the compilation that has most. */
export async function nodesOfFrame(
  files: OpenFiles,
  frame: { readonly id: number } | { readonly method: string },
  current: PhaseRef | null,
): Promise<NodesToShow | null> {
  const { profile } = files;
  if (!profile) return null;
  const { recording, counts } = profile;
  const tree = callTreeOf(recording);
  const stacks = counts.placedStacks.filter(({ stack }) =>
    'id' in frame
      ? tree.idsOf(stack).includes(frame.id)
      : oneLine(reportFrame(recording.framesOf(stack)[0]).method) === frame.method,
  );
  const byCompilation = new Map<Compilation, number>();
  for (const { place, samples } of stacks) addTo(byCompilation, place.compilation, samples);
  const [compilation] = largestFirst(byCompilation).keys();
  const place = compilation ? phaseToShow(files, compilation, current) : null;
  if (!place) return null;
  const wanted = new Set(stacks.map(({ stack }) => stack));
  const onPhase = await profile.samplesOnPhase(compilation, place.phase);
  const rows = onPhase.positions.flatMap((position) =>
    position.stacks.some((one) => wanted.has(one)) ? position.rows : [],
  );
  return { place, nodes: onPhase.hottestLast(rows).map((row) => ({ ...place, id: onPhase.phase.ids[row] })) };
}

export async function nodesOfSiteRow(
  files: OpenFiles,
  index: number,
  current: PhaseRef | null,
): Promise<NodesToShow | null> {
  const site = (await files.profile?.sites())?.[index];
  const place = site?.place && phaseToShow(files, site.place.compilation, current);
  if (!site?.place || !place) return null;
  const positions = await nodePositionsIn(site.place.compilation, place.phase);
  return { place, nodes: nodesOfSite(positions, site).map((row) => ({ ...place, id: positions.phase.ids[row] })) };
}

/** The hottest node of the hottest compilation's last phase, and whether that phase has blocks of its own. */
export async function hottestNode(files: OpenFiles): Promise<(NodesToShow & { readonly hasBlocks: boolean }) | null> {
  const found = await nodesOfFrame(files, { id: 0 }, null);
  if (!found) return null;
  const phase = await files.compilation(found.place.compilation).readPhase(found.place.phase);
  return { place: found.place, nodes: found.nodes.slice(-1), hasBlocks: phase.blocks.length > 0 };
}

/** The node of a phase that has most samples; none if no sample has a node there. */
export async function hottestNodeIn(files: OpenFiles, place: PhaseRef): Promise<NodeRef[]> {
  const onPhase = await files.profile?.samplesOnPhase(files.compilation(place.compilation), place.phase);
  const rows = onPhase?.hottestLast(onPhase.positions.flatMap((position) => position.rows)) ?? [];
  return onPhase ? rows.slice(-1).map((row) => ({ ...place, id: onPhase.phase.ids[row] })) : [];
}
