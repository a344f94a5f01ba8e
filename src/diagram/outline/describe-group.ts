import { loopTitle } from '../../dialect/loop-text.ts';
import type { Loop } from '../../dialect/loops.ts';
import { countNodes } from '../../dialect/node-classes.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeRow } from '../../model/phase.ts';
import { count, oneLine, shorten } from '../../model/text.ts';
import { siteAtDepth, type CallSite } from './call-sites.ts';
import { groupsWithin, rowsWithin, type Group } from './group.ts';
import type { Structure } from './outline.ts';

/** What a group's box says. An open group shows only the title. */
export interface GroupText {
  readonly title: string;
  readonly details: readonly string[];
}

const LONGEST_LINE = 104;
const LONGEST_NAME = 44;
const LONGEST_TAG = 28;

/** `nodeCount` is the number of nodes that the box stands for, which leaves out those that show in a neighbour's slot. */
export function describeGroup(structure: Structure, group: Group, nodeCount: number): GroupText {
  const rows = rowsWithin(group);
  if (group.kind === 'cold') return { title: coldTitle(structure, group, rows), details: [] };
  const groups = [group, ...groupsWithin(group)];
  const warm = groups.flatMap(({ kind, ownRows }) => (kind === 'cold' ? [] : ownRows));
  warm.sort((a, b) => structure.order.rankOf[a] - structure.order.rankOf[b]);
  const site = group.site ?? structure.sites.root;
  const title = group.loop
    ? loopHeader(structure, group.loop, site, warm)
    : group.kind === 'method'
      ? methodTitle(site)
      : placeOf(structure, site, warm) || blocksTitle(structure, warm);
  const details = [
    codeLine(structure, site, warm),
    `${count(nodeCount, 'node')}${countsLine(structure, group, rows, warm)}`,
  ];
  return {
    title: oneLine(title),
    details: details.filter(Boolean).map((line) => shorten(oneLine(line), LONGEST_LINE)),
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

function coldTitle({ dialect, phase }: Structure, { anchor }: Group, rows: readonly NodeRow[]): string {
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
    placeOf(structure, site, rows, 'first'),
  ]
    .filter(Boolean)
    .join(', ');
}

function methodTitle(site: CallSite): string {
  return `${siteName(site)}, inlined at ${site.line === null ? `bci ${site.bci}` : `line ${site.line}`}`;
}

/** A method with the source lines that some nodes come from, such as `Demo.saxpy:25–27`. */
function placeOf(
  { sites }: Structure,
  site: CallSite,
  rows: readonly NodeRow[],
  which: 'first' | 'all' = 'all',
): string {
  let first = Infinity;
  let last = -Infinity;
  for (const row of rows) {
    const frame = sites.frameOf[row];
    const callee = siteAtDepth(sites.siteOf[row], site.depth + 1);
    const line = callee === site ? frame?.line : callee.caller === site ? callee.line : null;
    // Nodes that the compiler adds later carry the position of the method's entry.
    if (!frame || typeof line !== 'number' || (callee === site && frame.bci < 0)) continue;
    first = Math.min(first, line);
    last = Math.max(last, line);
  }
  const name = siteName(site);
  if (first > last) return name;
  const lines = which === 'all' && last > first ? `${first}–${last}` : first;
  return name ? `${name}:${lines}` : `line ${lines}`;
}

function blocksTitle({ dialect, phase }: Structure, rows: readonly NodeRow[]): string {
  const first = rows.find((row) => dialect.controlFlow.isControl(phase, row)) ?? rows.at(0);
  return first === undefined ? 'cold paths' : `from ${dialect.labelOf(phase, first)}`;
}

/** The calls that remain, and the methods that were inlined directly into `site`. */
function codeLine({ dialect, phase, sites }: Structure, site: CallSite, rows: readonly NodeRow[]): string {
  const calls = new Map<string, number>();
  const inlined = new Map<string, number>();
  const note = (names: Map<string, number>, name: string): void => void names.set(name, (names.get(name) ?? 0) + 1);
  for (const row of rows) {
    const callee = dialect.classes.calleeOf(phase, row);
    if (callee !== undefined) note(calls, methodName(callee));
    const inner = siteAtDepth(sites.siteOf[row], site.depth + 1);
    if (sites.frameOf[row] && inner.caller === site) note(inlined, siteName(inner));
  }
  const callsText = listed('calls', calls, inlined.size > 0 ? 0.6 * LONGEST_LINE : LONGEST_LINE);
  return [callsText, listed('inlines', inlined, LONGEST_LINE - callsText.length - 3)].filter(Boolean).join(' · ');
}

/** Names in their order, as many as fit. Those with the fewest nodes are left out first. */
function listed(verb: string, weights: ReadonlyMap<string, number>, room: number): string {
  if (weights.size === 0) return '';
  const kept = new Set<string>();
  let length = verb.length + ' +99'.length;
  for (const [name] of [...weights].sort((a, b) => b[1] - a[1])) {
    length += name.length + 2;
    if (length > room && kept.size > 0) break;
    kept.add(name);
  }
  const names = [...weights.keys()].filter((name) => kept.has(name)).join(', ');
  return `${verb} ${names}${kept.size < weights.size ? ` +${weights.size - kept.size}` : ''}`;
}

function countsLine(
  { dialect, phase }: Structure,
  group: Group,
  rows: readonly NodeRow[],
  warm: readonly NodeRow[],
): string {
  const loops = dialect.loopsOf(phase);
  const heads = rows.filter((row) => {
    const loop = loops.loopOf(row);
    return loop?.head === row && loop !== group.loop && loop.kind !== 'strip-mined outer';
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
