import { nodesOfLoop, type Loop } from '../../dialect/loops.ts';
import type { FoldKind } from '../../model/folding.ts';
import { perPhase, type NodeRow } from '../../model/phase.ts';
import { leadingRowOf } from './block-order.ts';
import { commonSite, prevailingSite, siteAtDepth, type CallSite } from './call-sites.ts';
import { findColdPaths } from './cold-paths.ts';
import { commonGroup, groupsWithin, newGroup, type Container, type Group } from './group.ts';
import { addSections } from './sections.ts';
import type { Structure } from './structure.ts';

/** A phase as a tree of groups. Each node is in one innermost group, or in none. */
export interface Outline extends Structure, Container {
  /** Each is followed by the groups inside it. */
  readonly groups: readonly Group[];
  /** By row. */
  readonly groupOf: readonly (Group | null)[];
}

/** Loops below this depth count as part of the loop at this depth. */
const DEEPEST_LOOP = 24;
/** A loop lies in an inlined method if this share of its nodes come from there, with its head or without it. */
const LOOP_SHARE = { withHead: 0.6, alone: 0.9 };

const outlinesOf = perPhase(() => new Map<string, Outline>());

export function outlineOf(structure: Structure, kinds: readonly FoldKind[]): Outline {
  const outlines = outlinesOf(structure.phase);
  const key = [...new Set(kinds)].sort().join();
  const outline = outlines.get(key) ?? buildOutline(structure, kinds);
  outlines.set(key, outline);
  return outline;
}

function buildOutline(structure: Structure, kinds: readonly FoldKind[]): Outline {
  const { dialect, phase, order } = structure;
  const tree = new GroupTree(structure, kinds);
  const isCold = new Uint8Array(phase.size);
  for (const { exit, rows, entries } of kinds.includes('cold') ? findColdPaths(dialect, phase, order) : []) {
    const homes = entries.map((rank) => tree.homeOfBlock(rank));
    const group = tree.add(newGroup('cold', exit), homes.length > 0 ? homes.reduce(commonGroup) : null);
    group.ownRows = rows;
    group.rank = entries.reduce((last, rank) => Math.max(last, rank), 0);
    for (const row of rows) isCold[row] = 1;
  }
  for (const { rows } of order.blocks) {
    for (const row of rows) if (!isCold[row]) (tree.homeOf(row) ?? tree.top).ownRows.push(row);
  }
  rankGroups(structure, tree.top);
  if (kinds.includes('sections')) addSections(structure, tree.top);

  const groups = groupsWithin(tree.top);
  const groupOf = phase.rows.map((): Group | null => null);
  for (const group of groups) for (const row of group.ownRows) groupOf[row] = group;
  return { ...structure, ...tree.top, groups, groupOf };
}

/** Most of a loop's nodes may come from one method that it calls, so they decide only where its position is not known. */
function siteOfLoop({ sites }: Structure, loop: Loop, named: Loop, outer: CallSite): CallSite {
  const known = sites.placeOfLoop(named)?.site;
  if (known && siteAtDepth(known, outer.depth) === outer) return known;
  const { head } = named;
  const hasPosition = sites.frameOf[head] !== undefined;
  const site = prevailingSite(sites, nodesOfLoop(loop), hasPosition ? LOOP_SHARE.withHead : LOOP_SHARE.alone, outer);
  const common = hasPosition ? commonSite(site, sites.siteOf[head]) : site;
  return common.depth < outer.depth ? outer : common;
}

/** Gives each loop and method the rank of its first control node, and sorts the groups by rank. */
function rankGroups({ dialect, phase, order }: Structure, top: Container): void {
  const byRank = (a: Group, b: Group): number => a.rank - b.rank;
  for (const group of groupsWithin(top).reverse()) {
    group.children.sort(byRank);
    if (group.loop) group.rank = order.rankOf[group.anchor];
    if (group.kind !== 'method') continue;
    const first = group.ownRows.find((row) => dialect.controlFlow.isControl(phase, row)) ?? group.ownRows.at(0);
    group.anchor = first ?? group.children[0].anchor;
    group.rank = Math.min(first === undefined ? Infinity : order.rankOf[first], group.children.at(0)?.rank ?? Infinity);
  }
  top.children.sort(byRank);
}

/** Makes the groups of loops and of inlined methods as nodes ask for them, and nests each kind in the other. */
class GroupTree {
  readonly top: Container = { children: [], ownRows: [] };
  readonly #structure: Structure;
  readonly #kinds: readonly FoldKind[];
  readonly #loopGroups = new Map<Loop, Group>();
  readonly #methodGroups = new Map<Group | null, Map<CallSite, Group>>();

  constructor(structure: Structure, kinds: readonly FoldKind[]) {
    const { dialect, phase, sites } = structure;
    this.#structure = structure;
    this.#kinds = kinds;
    for (const loop of kinds.includes('loops') ? dialect.loopsOf(phase).loops : []) {
      const around = (loop.parent && this.#loopGroups.get(loop.parent)) ?? null;
      if (around && (loop.depth > DEEPEST_LOOP || around.loop === loop)) {
        this.#loopGroups.set(loop, around);
        continue;
      }
      // The outer loop of strip mining only adds a safepoint, so it forms one group with the loop inside it.
      const named = loop.kind === 'strip-mined outer' && loop.children.length === 1 ? loop.children[0] : loop;
      const site = siteOfLoop(structure, loop, named, around?.site ?? sites.root);
      const group = newGroup('loop', named.head, { loop: named, site });
      this.#loopGroups.set(loop, this.add(group, this.#methodWithin(around, site, loop.head)));
    }
  }

  add(group: Group, parent: Group | null): Group {
    group.parent = parent;
    (parent ?? this.top).children.push(group);
    return group;
  }

  /** The innermost loop or method that holds a node. */
  homeOf(row: NodeRow): Group | null {
    const { dialect, phase, sites } = this.#structure;
    const loop = dialect.loopsOf(phase).loopOf(row);
    return this.#methodWithin((loop && this.#loopGroups.get(loop)) ?? null, sites.siteOf[row], row);
  }

  /** The home of the branch that ends a block. */
  homeOfBlock(rank: number): Group | null {
    const { dialect, phase, order } = this.#structure;
    const row = leadingRowOf(dialect, phase, order.blocks[rank].rows);
    return row === undefined ? null : this.homeOf(row);
  }

  /** The group of an inlined method inside a loop. It is the loop's own group if the method is not called from there. */
  #methodWithin(loop: Group | null, site: CallSite, anchor: NodeRow): Group | null {
    const outer = loop?.site ?? this.#structure.sites.root;
    if (!this.#kinds.includes('methods') || !site.caller) return loop;
    if (site === outer || siteAtDepth(site, outer.depth) !== outer) return loop;
    const known = this.#methodGroups.get(loop) ?? new Map<CallSite, Group>();
    this.#methodGroups.set(loop, known);
    const group =
      known.get(site) ?? this.add(newGroup('method', anchor, { site }), this.#methodWithin(loop, site.caller, anchor));
    known.set(site, group);
    return group;
  }
}
