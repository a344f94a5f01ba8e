import type { Dialect } from '../../dialect/dialect.ts';
import type { Loop } from '../../dialect/loops.ts';
import type { NodePosition, PhasePositions } from '../../dialect/phase-positions.ts';
import { pathOf, type Frame } from '../../dialect/positions.ts';
import { postorder } from '../../graph/postorder.ts';
import type { Method } from '../../model/dump.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';

/** The compiled method, or one place at which a method is inlined into it. Together they form the inlining tree. */
export interface CallSite {
  /** Null where the dump does not name it. */
  method: string | null;
  readonly caller: CallSite | null;
  /** Where the caller calls it. */
  readonly bci: number;
  readonly line: number | null;
  /** 0 for the compiled method. */
  readonly depth: number;
  readonly callees: Map<string, CallSite>;
}

/** The method that each node comes from. */
export interface CallSites {
  readonly root: CallSite;
  /** By row. A node without a position of its own has the site of its neighbours. */
  readonly siteOf: readonly CallSite[];
  /** By row: the innermost frame of the node's own position, if that position says what code the node is part of. */
  readonly frameOf: readonly (Frame | undefined)[];
  /** Where a loop is written, if its position is known and names its methods. */
  placeOfLoop(loop: Loop): { readonly site: CallSite; readonly line: number | null } | undefined;
}

/** Frames below this depth of inlining count as part of the method at this depth. */
const DEEPEST_SITE = 24;

/** `method` is the compiled method. It supplies the names that the positions of older compilers lack. */
export function findCallSites(
  dialect: Dialect,
  phase: Phase,
  positions: PhasePositions,
  method: Method | null,
  positionOfLoop: (loop: Loop) => NodePosition,
): CallSites {
  const root: CallSite = { method: null, caller: null, bci: -1, line: null, depth: 0, callees: new Map() };
  const frameOf: (Frame | undefined)[] = [];
  // By the time that code is scheduled, values are shared and moved, and copies and merges have borrowed positions.
  const isTelling = (row: NodeRow): boolean =>
    phase.blocks.length === 0 ||
    dialect.controlFlow.successorsOf(phase, row).length > 1 ||
    dialect.classes.classesOf(phase, row).some((nodeClass) => nodeClass !== 'spill');
  const own = phase.rows.map((row) => {
    const frames = namedFrames(positions, phase, row, method).slice(0, DEEPEST_SITE + 1);
    frameOf.push(isTelling(row) ? frames.at(-1) : undefined);
    // An inlined method has no exits of its own, so one without a position is the compiled method's.
    if (frames.length === 0)
      return ['return', 'throw'].includes(dialect.classes.exitKindOf(phase, row) ?? '') ? root : undefined;
    return siteWithin(root, frames);
  });
  const placeOfLoop: CallSites['placeOfLoop'] = (loop) => {
    const { frames, basis } = positionOfLoop(loop);
    if (basis === 'doubtful' || frames.length === 0 || frames.some((frame) => frame.method === null)) return undefined;
    return { site: siteWithin(root, frames.toReversed().slice(0, DEEPEST_SITE + 1)), line: frames[0].line };
  };
  return { root, frameOf, siteOf: inheritSites(dialect, phase, own).map((site) => site ?? root), placeOfLoop };
}

/** The site of the last of some frames, which are given outermost first. */
function siteWithin(root: CallSite, frames: readonly Frame[]): CallSite {
  root.method ??= frames[0].method;
  return frames.slice(1).reduce<CallSite>((caller, frame, at) => calleeOf(caller, frames[at], frame.method), root);
}

/** Outermost first. A doubtful position counts as none. */
function namedFrames(positions: PhasePositions, phase: Phase, row: NodeRow, method: Method | null): Frame[] {
  const position = positions.positionOf(row);
  const frames = position.basis === 'doubtful' ? [] : position.frames.toReversed();
  if (!method || frames.at(0)?.method !== null) return frames;
  const path = pathOf(positions, method, phase, row);
  return frames.map((frame, depth) => ({ ...frame, method: path.at(depth)?.method.shortName ?? null }));
}

function calleeOf(caller: CallSite, { bci, line }: Frame, method: string | null): CallSite {
  const key = `${bci} ${method}`;
  const site = caller.callees.get(key) ?? { method, caller, bci, line, depth: caller.depth + 1, callees: new Map() };
  caller.callees.set(key, site);
  return site;
}

/** A node without a position goes with the control node before it or the call that it is a result of, or else with its users. */
function inheritSites(
  dialect: Dialect,
  phase: Phase,
  own: readonly (CallSite | undefined)[],
): (CallSite | undefined)[] {
  const sites = [...own];
  const lacking = phase.rows.filter((row) => !own[row]);
  const inputsFirst = postorder(phase.size, lacking, (row) => (own[row] ? [] : phase.inputs(row))).filter(
    (row) => !own[row],
  );
  const commonOf = (rows: readonly NodeRow[]): CallSite | undefined =>
    rows
      .flatMap((row) => sites[row] ?? [])
      .reduce<CallSite | undefined>((common, site) => commonSite(common ?? site, site), undefined);
  const isFixed = new Set<NodeRow>();
  for (const row of inputsFirst) {
    const isControl = dialect.controlFlow.isControl(phase, row);
    const sources = phase.inputs(row).flatMap((input) => {
      if (input === null) return [];
      return (isControl ? dialect.controlFlow.isControl(phase, input) : dialect.categoryOf(phase, input) === 'mixed')
        ? input
        : [];
    });
    if (!isControl && sources.length === 0) continue;
    isFixed.add(row);
    sites[row] = commonOf(sources);
  }
  for (const row of inputsFirst.toReversed()) {
    if (!isFixed.has(row)) sites[row] = commonOf(phase.uses(row).map(({ user }) => user));
  }
  return sites;
}

/** The site at some depth on the way from the root to a site. It is the site itself if that is not so deep. */
export function siteAtDepth(site: CallSite, depth: number): CallSite {
  let outer = site;
  while (outer.caller && outer.depth > depth) outer = outer.caller;
  return outer;
}

export function commonSite(first: CallSite, second: CallSite): CallSite {
  let one = siteAtDepth(first, second.depth);
  let other = siteAtDepth(second, first.depth);
  while (one !== other && one.caller && other.caller) {
    one = one.caller;
    other = other.caller;
  }
  return one;
}

/**
 * The innermost site, at or below `outer`, that at least this share of some nodes come from. Optimizations move nodes
 * and lose positions, so a part of a graph is seldom from one method as a whole.
 */
export function prevailingSite(
  sites: CallSites,
  rows: readonly NodeRow[],
  share: number,
  outer = sites.root,
): CallSite {
  const positioned = rows.filter((row) => sites.frameOf[row]);
  const counts = new Map<CallSite, number>();
  for (const row of positioned) {
    for (let site: CallSite | null = sites.siteOf[row]; site; site = site.caller)
      counts.set(site, (counts.get(site) ?? 0) + 1);
  }
  let best = outer;
  for (const [site, count] of counts) {
    if (count >= share * positioned.length && site.depth > best.depth && siteAtDepth(site, outer.depth) === outer)
      best = site;
  }
  return best;
}
