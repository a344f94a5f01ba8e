import { type PhasePositions, positionsIn } from '../../dialect/phase-positions.ts';
import type { Frame } from '../../dialect/positions.ts';
import { dialectOf } from '../../dialect/registry.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import type { StackFrame } from '../../model/recording.ts';
import { type DumpedName, namesRecordedMethod, parseDumpedName } from './method-names.ts';

/** The nodes of a phase that share one Java position. */
interface NodesAtPosition {
  /** Innermost first, as in a stack. */
  readonly frames: readonly (Frame & { readonly name: DumpedName | null })[];
  readonly rows: NodeRow[];
}

export interface PathOptions {
  /** Takes every bytecode of the path's top method. */
  readonly byMethod?: boolean;
  /** Also takes the nodes of what is inlined at the path's top. */
  readonly withInlined?: boolean;
}

const known = new WeakMap<Phase, NodePositions>();

/** The nodes of one of a compilation's phases, by their Java positions. */
export async function nodePositionsIn(compilation: Compilation, position: number): Promise<NodePositions> {
  const phase = await compilation.readPhase(position);
  const found =
    known.get(phase) ?? new NodePositions(phase, await positionsIn(dialectOf(phase), compilation, position));
  known.set(phase, found);
  return found;
}

/**
 * Finds the nodes at the position of a recorded stack. A node goes by the position that the dump gives it, even a wrong
 * one, since the JVM gives that same position to its samples. Only a node that has none goes by its ancestors'.
 */
export class NodePositions {
  readonly phase: Phase;
  readonly #inferred = new Set<NodeRow>();
  readonly #byOutermostBci: ReadonlyMap<number, readonly NodesAtPosition[]>;

  constructor(phase: Phase, better: PhasePositions) {
    this.phase = phase;
    const { positions } = dialectOf(phase);
    const byText = new Map<string, NodesAtPosition>();
    for (const row of phase.rows) {
      const own = positions.framesOf(phase, row);
      const frames = own.length > 0 ? own : better.positionOf(row).frames;
      if (frames.length === 0) continue;
      if (own.length === 0) this.#inferred.add(row);
      const text = frames.map(({ method, bci }) => `${method}@${bci}`).join(' ');
      if (!byText.has(text)) byText.set(text, { frames: frames.map(withName), rows: [] });
      byText.get(text)?.rows.push(row);
    }
    this.#byOutermostBci = groupBy(byText.values(), ({ frames }) => frames[frames.length - 1].bci);
  }

  isInferred(row: NodeRow): boolean {
    return this.#inferred.has(row);
  }

  /** A path is a top frame and its callers as far as the compiled method. A frame with no bci goes by its line. */
  nodesAt(path: readonly StackFrame[], { byMethod = false, withInlined = false }: PathOptions = {}): NodeRow[] {
    if (path.length === 0) return [];
    const outermostBci = byMethod && path.length === 1 ? null : path[path.length - 1].bci;
    const candidates =
      outermostBci === null
        ? [...this.#byOutermostBci.values()].flat()
        : (this.#byOutermostBci.get(outermostBci) ?? []);
    const isAtPath = ({ frames }: NodesAtPosition): boolean => {
      const inlined = frames.length - path.length;
      if (inlined < 0 || (inlined > 0 && !withInlined)) return false;
      return path.every(({ method, bci, line }, depth) => {
        const frame = frames[inlined + depth];
        if (frame.name && !namesRecordedMethod(frame.name, method)) return false;
        if (byMethod && depth === 0) return true;
        return bci === null ? line === null || frame.line === line : frame.bci === bci;
      });
    };
    return candidates.filter(isAtPath).flatMap(({ rows }) => rows);
  }
}

function withName(frame: Frame): NodesAtPosition['frames'][number] {
  return { ...frame, name: frame.method === null ? null : parseDumpedName(frame.method) };
}
