import type { PropertyLayer } from '../../dialect/annotated-phase.ts';
import { dialectOf } from '../../dialect/registry.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import type { StackFrame, StackId } from '../../model/recording.ts';
import type { NodePositions } from './node-positions.ts';

/** The samples that a compilation has at one Java position. */
export interface SampledPosition {
  /** The top Java frame and its callers, as far as the compiled method. */
  readonly path: readonly StackFrame[];
  /** Whether only the top frame's method is known, and not its bytecode. */
  readonly byMethod: boolean;
  readonly samples: number;
  /** How many of the samples were in native code, the JVM or the kernel, called from here. */
  readonly native: number;
  /** The whole stacks that were sampled here. */
  readonly stacks: readonly StackId[];
}

/**
 * How a position was matched with its nodes: by its bytecode, by its method alone, as a call whose callee is `inlined`
 * in the graph, or as code that the graph does not have and reaches by a `call`.
 */
export type PositionMatch = 'bytecode' | 'method' | 'inlined' | 'call';

export interface PlacedPosition extends SampledPosition {
  readonly match: PositionMatch;
  readonly rows: readonly NodeRow[];
}

export interface JoinRules {
  /** Whether the recorded code may have inlined what the graph calls. */
  readonly inliningMayDiffer: boolean;
  /** Whether an interpreter ran the code. It also spends time on bytecodes that leave no node. */
  readonly interpreted: boolean;
  /** Whether the bci 0 may also mean a method's entry. */
  readonly entryIsZero: boolean;
  /** All samples of the recording, of which shares are given. */
  readonly recordingSamples: number;
}

/** Before the compiler has estimated frequencies, a loop is taken to run this many times, and a pre or post loop 2. */
const TRIPS = 100;

/** The samples of a compilation, laid over one of its phases. */
export class PhaseSamples {
  readonly phase: Phase;
  readonly nodes: NodePositions;
  /** The positions that have nodes, the hottest first. */
  readonly positions: PlacedPosition[] = [];
  /** The positions that have no node in this phase. */
  readonly unplacedPositions: SampledPosition[] = [];
  /** All samples of the compilation, placed or not. */
  readonly samples: number;
  readonly unplaced: number;
  readonly #positionsByRow = new Map<NodeRow, PlacedPosition[]>();
  readonly #recordingSamples: number;
  #estimates?: { readonly parts: Float64Array; readonly heat: Float64Array };

  constructor(nodes: NodePositions, positions: readonly SampledPosition[], rules: JoinRules) {
    this.nodes = nodes;
    this.phase = nodes.phase;
    this.#recordingSamples = rules.recordingSamples;
    for (const position of positions) {
      const found = findNodes(nodes, position, rules);
      if (found) this.positions.push({ ...position, ...found });
      else this.unplacedPositions.push(position);
    }
    for (const position of this.positions) {
      for (const row of position.rows) this.#positionsByRow.set(row, [...this.positionsAt(row), position]);
    }
    this.samples = sumOf(positions);
    this.unplaced = sumOf(this.unplacedPositions);
  }

  positionsAt(row: NodeRow): readonly PlacedPosition[] {
    return this.#positionsByRow.get(row) ?? [];
  }

  /** The samples at a node's position. Other nodes there have the same samples, so these must never be added up. */
  samplesAt(row: NodeRow): number {
    return sumOf(this.positionsAt(row));
  }

  /** From 0 to 1: the samples at a node's position against the hottest position's, and less for a rarely run copy. */
  heatOf(row: NodeRow): number {
    return this.#estimated.heat[row];
  }

  /** Orders nodes for a selection, whose last node is the one that is inspected. */
  hottestLast(rows: readonly NodeRow[]): NodeRow[] {
    const rank = (row: NodeRow): number => this.heatOf(row) * (this.nodes.isInferred(row) ? 0.99 : 1);
    return [...new Set(rows)].sort((a, b) => rank(a) - rank(b));
  }

  /** The properties that templates, queries and filters see. A node with no samples has none of them. */
  get layer(): PropertyLayer {
    const nativeAt = (row: NodeRow): number => this.positionsAt(row).reduce((sum, { native }) => sum + native, 0);
    const ifSampled = (valueOf: (row: NodeRow) => number) => (row: NodeRow) =>
      this.#positionsByRow.has(row) ? String(valueOf(row)) : undefined;
    return new Map([
      ['samples', ifSampled((row) => this.samplesAt(row))],
      ['own_samples', ifSampled((row) => this.samplesAt(row) - nativeAt(row))],
      ['native_samples', ifSampled(nativeAt)],
      ['estimated_samples', ifSampled((row) => this.#estimated.parts[row])],
      ['estimated_percent', ifSampled((row) => (100 * this.#estimated.parts[row]) / this.#recordingSamples)],
      ['samples_inferred', (row) => (this.#positionsByRow.has(row) && this.nodes.isInferred(row) ? 'true' : undefined)],
      ['heat', ifSampled((row) => Math.round(100 * this.heatOf(row)))],
    ]);
  }

  /** Divides each position's samples among its nodes, by how often each is expected to run. */
  get #estimated(): { readonly parts: Float64Array; readonly heat: Float64Array } {
    if (this.#estimates) return this.#estimates;
    const parts = new Float64Array(this.phase.size);
    const heat = new Float64Array(this.phase.size);
    const frequencyOf = this.positions.length > 0 ? expectedFrequencies(this.phase) : () => 1;
    for (const { rows, samples } of this.positions) {
      const weights = rows.map(frequencyOf);
      const most = weights.reduce((a, b) => Math.max(a, b));
      divide(samples, weights).forEach((part, i) => (parts[rows[i]] += part));
      rows.forEach((row, i) => (heat[row] += (samples * weights[i]) / most));
    }
    const hottest = heat.reduce((a, b) => Math.max(a, b), 1);
    return (this.#estimates = { parts, heat: heat.map((value) => value / hottest) });
  }
}

export function sumOf(items: readonly { readonly samples: number }[]): number {
  return items.reduce((sum, { samples }) => sum + samples, 0);
}

function findNodes(
  nodes: NodePositions,
  { path, byMethod }: SampledPosition,
  { entryIsZero, inliningMayDiffer, interpreted }: JoinRules,
): { match: PositionMatch; rows: NodeRow[] } | undefined {
  const [top, ...callers] = path;
  let rows = nodes.nodesAt(path, { byMethod });
  if (entryIsZero && top.bci === 0 && !byMethod) rows.push(...nodes.nodesAt([{ ...top, bci: -1 }, ...callers]));
  if (rows.length > 0) return { match: byMethod ? 'method' : 'bytecode', rows };
  rows = interpreted ? nodes.nodesAt(path, { byMethod: true }) : [];
  if (rows.length === 0) rows = nodes.nodesAt(path, { byMethod: interpreted, withInlined: true });
  if (rows.length > 0) return { match: interpreted ? 'method' : 'inlined', rows };
  const { phase } = nodes;
  const { classes } = dialectOf(phase);
  for (let depth = 1; inliningMayDiffer && depth < path.length; depth++) {
    rows = nodes.nodesAt(path.slice(depth));
    if (rows.some((row) => classes.classesOf(phase, row).includes('call'))) return { match: 'call', rows };
  }
  return undefined;
}

/** How often each node is expected to run: by the compiler's block frequencies, or before those by its loops. */
function expectedFrequencies(phase: Phase): (row: NodeRow) => number {
  const dialect = dialectOf(phase);
  const rarest = 1e-9;
  const byId = new Map<string, number>();
  for (const block of phase.blocks) {
    const frequency = dialect.controlFlow.blockFrequency(phase, block);
    if (frequency !== undefined) for (const id of block.nodes) byId.set(id, frequency);
  }
  if (byId.size > 0) return (row) => Math.max(rarest, byId.get(phase.ids[row]) ?? 0);
  const loops = dialect.loopsOf(phase);
  return (row) => {
    if (dialect.classes.classesOf(phase, row).includes('trap')) return rarest;
    let frequency = 1;
    for (let loop = loops.loopOf(row); loop; loop = loop.parent) {
      if (loop.kind !== 'strip-mined outer') frequency *= loop.role === 'pre' || loop.role === 'post' ? 2 : TRIPS;
    }
    return Math.min(frequency, 1e100);
  };
}

/** Divides a whole number into whole parts in proportion to some weights. */
function divide(total: number, weights: readonly number[]): number[] {
  const sum = weights.reduce((a, b) => a + b);
  const exact = weights.map((weight) => (total * weight) / sum);
  const parts = exact.map(Math.floor);
  const left = total - parts.reduce((a, b) => a + b);
  const byRemainder = [...exact.keys()].sort((a, b) => exact[b] - parts[b] - (exact[a] - parts[a]));
  for (const index of byRemainder.slice(0, left)) parts[index]++;
  return parts;
}
