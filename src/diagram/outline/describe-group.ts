import { loopTitle } from '../../dialect/loop-text.ts';
import type { Loop } from '../../dialect/loops.ts';
import { countNodes } from '../../dialect/node-classes.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeRow } from '../../model/phase.ts';
import { count, oneLine, shorten } from '../../model/text.ts';
import { siteAtDepth, type CallSite } from './call-sites.ts';
import { ancestryOf, groupsWithin, rowsWithin, type Group } from './group.ts';
import { listed, packLines } from './name-lists.ts';
import type { Outline } from './outline.ts';
import type { Structure } from './structure.ts';

/** What a group's box says. An open group shows only the title. */
export interface GroupText {
  readonly title: string;
  readonly details: readonly string[];
}

/** The parts of a group's text that do not depend on which other groups are open. */
interface Description {
  readonly title: string;
  readonly code: readonly string[];
  readonly counts: string;
}

const descriptions = new WeakMap<Group, Description>();

const LONGEST_LINE = 110;
/** How many lines the calls of a group may take, and its inner loops. Its inlined methods have one. */
const MOST_LINES = 2;
/** Two lists share a line if together they are no longer than this. */
const SHARED_LINE = 80;
/** More loops of one method than this are counted and not named. */
const MOST_HEADS = 3;
const LONGEST_NAME = 44;
const LONGEST_TAG = 28;
/**
 * The compiler shares values and moves them, so a few nodes of any group come from elsewhere. This share of the nodes
 * is ignored at each end of the range of lines, and an inlined method with less than this share is not named.
 */
const STRAY_LINES = 0.08;
const STRAY_METHOD = 0.02;

/** `nodeCount` is the number of nodes that the box stands for, which leaves out those that show in a neighbour's slot. */
export function describeGroup(structure: Outline, group: Group, nodeCount: number): GroupText {
  const { title, code, counts } = descriptions.get(group) ?? describeAnew(structure, group);
  descriptions.set(group, { title, code, counts });
  const details = group.kind === 'cold' ? [] : [...code, count(nodeCount, 'node') + counts];
  return { title, details: details.map(oneLine) };
}

function describeAnew(structure: Outline, group: Group): Description {
  const rows = rowsWithin(group);
  if (group.kind === 'cold') return { title: coldTitle(structure, group), code: [], counts: '' };
  const groups = [group, ...groupsWithin(group)];
  const warm = groups.flatMap(({ kind, ownRows }) => (kind === 'cold' ? [] : ownRows));
  warm.sort((a, b) => structure.order.rankOf[a] - structure.order.rankOf[b]);
  const site = group.site ?? structure.sites.root;
  const title = group.loop
    ? loopHeader(structure, group.loop, site, warm)
    : group.kind === 'method'
      ? methodTitle(site)
      : sectionTitle(structure, group, site, warm);
  return {
    title: oneLine(title),
    code: codeLines(structure, group, site, warm),
    counts: countsLine(structure, group, rows, warm),
  };
}

/** `java.util.HashMap$Node::getKey` is `Node.getKey`. An anonymous class or a lambda keeps its outer class. */
export function methodName(qualified: string): string {
  const separator = qualified.lastIndexOf('::');
  if (separator < 0) return shorten(qualified, LONGEST_NAME);
  const holder =
    qualified
      .slice(0, separator)
      .replace(/[/+.]?0x[\da-f]+$/, '')
      .split(/[./]/)
      .at(-1) ?? '';
  const inner = /[^$]\$([A-Za-z]\w*)$/.exec(holder)?.[1] ?? holder;
  return shorten(`${inner || 'lambda'}.${qualified.slice(separator + 2)}`, LONGEST_NAME);
}

function siteName({ method, caller, bci }: CallSite): string {
  if (method !== null) return methodName(method);
  return caller ? `method at bci ${bci}` : '';
}

export function coldTitle({ dialect, phase }: Structure, { anchor, ownRows: rows }: Group): string {
  const reasons = new Set(rows.flatMap((row) => dialect.classes.trapReasonOf(phase, row) ?? []));
  if (dialect.classes.exitKindOf(phase, anchor) === 'throw') return 'rethrow';
  return reasons.size === 0 ? 'halt' : shorten(oneLine([...reasons].join(', ')), LONGEST_TAG);
}

/** Such as `main loop 1048, stride 16, 2 vector stores, Demo.saxpy:26`. */
function loopHeader(structure: Structure, loop: Loop, site: CallSite, rows: readonly NodeRow[]): string {
  const { dialect, phase } = structure;
  const vectorStores = rows.filter((row) => {
    const classes = dialect.classes.classesOf(phase, row);
    return classes.includes('vector') && classes.includes('store');
  }).length;
  const { vectors } = loop.counts;
  const isInnermost = loop.children.length === 0;
  return [
    loopTitle(loop, idxOf(phase, loop.head)),
    loop.stride === null ? '' : `stride ${loop.stride}`,
    isInnermost && vectors > 0
      ? vectorStores > 0
        ? count(vectorStores, 'vector store')
        : count(vectors, 'vector operation')
      : '',
    loopPlaceText(structure, loop, site, rows),
  ]
    .filter(Boolean)
    .join(', ');
}

/** The place that `loops` gives, or where that is not known, one that most of the loop's nodes agree with. */
function loopPlaceText(structure: Structure, loop: Loop, site: CallSite, rows: readonly NodeRow[]): string {
  const known = structure.sites.placeOfLoop(loop);
  if (known && known.line !== null) return placeText(known.site, [known.line]);
  const lines = linesIn(structure, site, rows);
  const headLine = lineIn(structure, site, loop.head);
  const isStray = headLine === undefined || headLine > lines[lines.length - 1] || headLine < lines[0] - 1;
  return placeText(site, isStray ? lines.slice(0, 1) : [headLine]);
}

function methodTitle(site: CallSite): string {
  return `${siteName(site)}, inlined at ${site.line === null ? `bci ${site.bci}` : `line ${site.line}`}`;
}

/** The line of `site`'s method that a node comes from, itself or through a call. */
function lineIn({ sites }: Structure, site: CallSite, row: NodeRow): number | undefined {
  const frame = sites.frameOf[row];
  const callee = siteAtDepth(sites.siteOf[row], site.depth + 1);
  if (!frame) return undefined;
  // Nodes that the compiler adds later carry the position of the method's entry.
  if (callee === site) return frame.bci < 0 ? undefined : (frame.line ?? undefined);
  return callee.caller === site ? (callee.line ?? undefined) : undefined;
}

/** The first and the last line that more than a few of some nodes come from. */
function linesIn(structure: Structure, site: CallSite, rows: readonly NodeRow[]): number[] {
  const lines = rows.flatMap((row) => lineIn(structure, site, row) ?? []).sort((a, b) => a - b);
  const strays = Math.floor(STRAY_LINES * lines.length);
  return lines.length === 0 ? [] : [...new Set([lines[strays], lines[lines.length - 1 - strays]])];
}

/** Such as `Demo.saxpy:25–27`. */
function placeText(site: CallSite, lines: readonly number[]): string {
  const name = siteName(site);
  if (lines.length === 0) return name;
  return `${name ? `${name}:` : 'line '}${lines.join('–')}`;
}

/**
 * Such as `Demo.sum:25–27`. A section without lines is told from the others by the loop next to it, and one without
 * positions is named by its first control node.
 */
function sectionTitle(outline: Outline, section: Group, site: CallSite, rows: readonly NodeRow[]): string {
  const { dialect, phase } = outline;
  const lines = linesIn(outline, site, rows);
  const first = rows.find((row) => dialect.controlFlow.isControl(phase, row)) ?? rows.at(0);
  const place = placeText(site, lines);
  if (place === '') return first === undefined ? 'cold paths' : `from ${dialect.labelOf(phase, first)}`;
  if (lines.length > 0) return place;
  const siblings = (section.parent ?? outline).children;
  const at = siblings.indexOf(section);
  const next = siblings.at(at + 1)?.loop;
  const loop = next ?? (at > 0 ? siblings[at - 1].loop : undefined);
  return loop ? `${place}, ${next ? 'before' : 'after'} ${loopTitle(loop, idxOf(phase, loop.head))}` : place;
}

/** The calls that remain, the loops inside the group, and the methods that were inlined directly into `site`. */
function codeLines(structure: Structure, group: Group, site: CallSite, rows: readonly NodeRow[]): string[] {
  const { dialect, phase, sites } = structure;
  const calls = new Map<string, number>();
  const inlined = new Map<string, number>();
  const note = (names: Map<string, number>, name: string): void => void names.set(name, (names.get(name) ?? 0) + 1);
  for (const row of rows) {
    const callee = dialect.classes.calleeOf(phase, row);
    if (callee !== undefined) note(calls, methodName(callee));
    const inner = siteAtDepth(sites.siteOf[row], site.depth + 1);
    if (sites.frameOf[row] && inner.caller === site) note(inlined, siteName(inner));
  }
  const least = STRAY_METHOD * rows.filter((row) => sites.frameOf[row]).length;
  for (const [name, weight] of inlined) if (weight < least) inlined.delete(name);
  return packLines(
    [
      listed('calls', calls, LONGEST_LINE, MOST_LINES),
      listed('loops in', innerLoopsOf(structure, group), LONGEST_LINE, MOST_LINES),
      listed('inlines', inlined, LONGEST_LINE),
    ],
    SHARED_LINE,
  );
}

/** The loops inside a group by the method that they come from, such as `TreeMap.put (12, 40)`, with their sizes. */
function innerLoopsOf({ phase }: Structure, group: Group): Map<string, number> {
  const byMethod = new Map<string, Group[]>();
  for (const inner of groupsWithin(group).filter(({ loop }) => loop)) {
    const method = (inner.site && siteName(inner.site)) || 'this method';
    byMethod.set(method, [...(byMethod.get(method) ?? []), inner]);
  }
  return new Map(
    Array.from(byMethod, ([method, loops]) => {
      const heads = loops.map(({ anchor }) => idxOf(phase, anchor));
      const name = `${method} (${heads.length > MOST_HEADS ? count(heads.length, 'loop') : heads.join(', ')})`;
      return [name, loops.reduce((size, loop) => size + rowsWithin(loop).length, 0)];
    }),
  );
}

function countsLine(
  { dialect, phase }: Structure,
  group: Group,
  rows: readonly NodeRow[],
  warm: readonly NodeRow[],
): string {
  const loops = dialect.loopsOf(phase);
  const around = new Set(ancestryOf(group).map(({ loop }) => loop));
  const heads = rows.filter((row) => {
    const loop = loops.loopOf(row);
    return loop?.head === row && !around.has(loop) && loop.kind !== 'strip-mined outer';
  });
  const counts = countNodes(dialect.classes, phase, warm);
  const traps = rows.filter((row) => dialect.classes.trapReasonOf(phase, row) !== undefined).length;
  const parts: readonly (readonly [number, string])[] = [
    [heads.length, group.loop ? 'inner loop' : 'loop'],
    [counts.allocations, 'allocation'],
    [counts.locks, 'lock'],
    [counts.loads, 'load'],
    [counts.stores, 'store'],
    [counts.rangeChecks, 'range check'],
    [traps, 'trap'],
  ];
  return parts.flatMap(([amount, noun]) => (amount > 0 ? `, ${count(amount, noun)}` : [])).join('');
}
