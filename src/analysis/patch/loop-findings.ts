import type { Loop } from '../../dialect/loops.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { NodeRow } from '../../model/phase.ts';
import { nodesIn, type RunFigures, type Finding } from './finding.ts';

/** What is compared of a loop. It is the `before` or `after` of a finding. */
type LoopShape = {
  readonly role: string | null;
  readonly kind: string;
  readonly stride: number | null;
  /** What its widest vectors hold, such as `8 x float`; null if it has none. */
  readonly vectors: string | null;
};

interface PlacedLoop {
  readonly loop: Loop;
  readonly shape: LoopShape;
  /** Its Java position, with the calls that lead there. It is empty where the dump does not tell. */
  readonly place: string;
  /** Such as `line 26`, or `Arrays::fill line 3429` in an inlined method. */
  readonly placeText: string;
}

/** How each loop changed, and the loops that only one run has. */
export function loopFindings(before: RunFigures, after: RunFigures): Finding[] {
  const old = placedLoopsOf(before);
  const now = placedLoopsOf(after);
  const needsPlace = [old, now].some((loops) => new Set(loops.map(({ place }) => place).filter(Boolean)).size > 1);
  return pairLoops(old, now).flatMap(([was, is]) => {
    const either = is ?? was;
    const change = was && is ? describeChange(was.shape, is.shape) : either && describeLone(either.shape, is !== null);
    if (!either || !change) return [];
    const { role } = either.shape;
    const title = `${role ? `${role} ` : ''}loop${needsPlace && either.placeText ? ` at ${either.placeText}` : ''}`;
    const nodes = nodesIn(before, after, (version) => headAndBodyOf((version === before ? was : is)?.loop));
    return {
      kind: 'loop',
      before: was?.shape ?? null,
      after: is?.shape ?? null,
      message: `${title}: ${change}`,
      nodes,
    };
  });
}

function headAndBodyOf(loop: Loop | undefined): NodeRow[] {
  return loop ? [loop.head, ...loop.ownNodes.filter((row) => row !== loop.head)] : [];
}

/** A strip-mined loop's outer loop comes and goes with it, and is left out. */
function placedLoopsOf(version: RunFigures): PlacedLoop[] {
  const { dialect, phase } = version;
  const loops = dialect.loopsOf(phase).loops.filter(({ kind }) => kind !== 'strip-mined outer');
  return loops.map((loop) => {
    const frames = dialect.positions.framesOf(phase, loop.head);
    const { method = null, line = null, bci = null } = frames.at(0) ?? {};
    const position = line === null ? `bci ${bci}` : `line ${line}`;
    return {
      loop,
      shape: { role: loop.role, kind: loop.kind, stride: loop.stride, vectors: widestVectors(version, loop.ownNodes) },
      place: frames.map((frame) => frame.bci).join(' '),
      placeText: bci === null ? '' : frames.length > 1 && method ? `${method} ${position}` : position,
    };
  });
}

function widestVectors({ dialect: { classes }, phase }: RunFigures, rows: readonly NodeRow[]): string | null {
  const operations = rows.filter((row) => classes.classesOf(phase, row).includes('vector'));
  if (operations.length === 0) return null;
  const types = operations.flatMap((row) => classes.vectorTypeOf(phase, row) ?? []);
  return types.sort().sort((one, other) => Number.parseInt(other) - Number.parseInt(one))[0] ?? UNKNOWN_TYPE;
}

const UNKNOWN_TYPE = 'of unknown type';

type LoopPair = readonly [before: PlacedLoop | null, after: PlacedLoop | null];

/** The evidence that two loops are the same, from the best down. A patch to the Java code moves a loop's position. */
const LOOP_KEYS: readonly ((loop: PlacedLoop) => unknown[] | undefined)[] = [
  ({ place, shape }) => [place, shape],
  ({ place, shape }) => (place ? [place, shape.role] : undefined),
  ({ shape }) => [shape],
  // A loop that is no longer split lives on in its main loop.
  ({ place, shape }) => [place, shape.role ?? 'main'],
  ({ shape }) => [shape.role ?? 'main'],
];

function pairLoops(old: readonly PlacedLoop[], now: readonly PlacedLoop[]): LoopPair[] {
  const partners = new Map<PlacedLoop, PlacedLoop>();
  const free = new Set(now);
  for (const keyOf of LOOP_KEYS) {
    const textOf = (loop: PlacedLoop): string | undefined => JSON.stringify(keyOf(loop));
    const waiting = groupBy(free, textOf);
    for (const loop of old.filter((one) => !partners.has(one))) {
      const partner = waiting.get(textOf(loop) ?? '')?.shift();
      if (partner && free.delete(partner)) partners.set(loop, partner);
    }
  }
  const gone = old.filter((loop) => !partners.has(loop));
  return [
    ...old.flatMap((loop): LoopPair[] => (partners.has(loop) ? [[loop, partners.get(loop) ?? null]] : [])),
    ...gone.map((loop): LoopPair => [loop, null]),
    ...[...free].map((loop): LoopPair => [null, loop]),
  ];
}

function describeChange(was: LoopShape, is: LoopShape): string {
  const changes: string[] = [];
  if (was.kind !== is.kind) changes.push(`${was.kind} → ${is.kind}`);
  if ((was.role === null) !== (is.role === null)) changes.push(`${is.role ? 'now' : 'no longer'} split`);
  if (was.stride !== is.stride && was.stride !== null && is.stride !== null)
    changes.push(`stride ${was.stride} → ${is.stride}`);
  if (was.vectors && !is.vectors) changes.push('vectors gone');
  else if (is.vectors && !was.vectors) changes.push(`now has vectors ${typeText(is.vectors)}`);
  else if (was.vectors !== is.vectors && ![was.vectors, is.vectors].includes(UNKNOWN_TYPE))
    changes.push(`vectors ${was.vectors} → ${is.vectors}`);
  return changes.join(', ');
}

function describeLone({ stride, vectors }: LoopShape, isNew: boolean): string {
  const facts = [stride !== null && `stride ${stride}`, vectors && `vectors ${typeText(vectors)}`].filter(Boolean);
  return `${isNew ? 'new' : 'gone'}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
}

function typeText(type: string): string {
  return type === UNKNOWN_TYPE ? type : `of ${type}`;
}
