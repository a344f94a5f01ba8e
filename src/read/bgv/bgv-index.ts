import type { Method } from '../../model/dump.ts';
import { IdealscopeError, type Warning } from '../../model/errors.ts';
import { Phase, type Properties } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { describeDanglingEdges, type DecodeContext, type DumpIndex } from '../format.ts';
import { LimitExceeded } from '../limits.ts';
import { Damage, OutOfBytes } from './byte-reader.ts';
import type { CompilationEntry, BgvGraphEntry } from './entries.ts';
import { BgvGraphDraft } from './graph-draft.ts';
import { Indexer } from './indexer.ts';
import { InliningTree } from './inlining-tree.ts';
import type { GraphVisitor } from './record-reader.ts';

/** The index of one BGV file, and the decoding of what it has found. */
export class BgvIndex extends Indexer implements DumpIndex<CompilationEntry> {
  /** A record can only be read whole, and a graph is one record. */
  readonly windowLimit = 'phase';
  readonly #compiler: string;

  constructor(compiler: string) {
    super();
    this.#compiler = compiler;
  }

  async readPhase({ phases }: CompilationEntry, position: number, context: DecodeContext): Promise<Phase> {
    const entry = { ...phases[position - 1] };
    const draft = new BgvGraphDraft();
    draft.ownProperties.set('dumpId', String(entry.dumpId));
    if (entry.ordinal !== undefined) draft.ownProperties.set('nestedGraph', String(entry.ordinal + 1));
    await this.#visit(entry, context, draft);

    const warnings: Warning[] = [];
    const warn = (text: string): void => void warnings.push({ message: oneLine(`${context.place} ${text}.`) });
    const incomplete = entry.incomplete || draft.repeatedId !== undefined;
    const phase = new Phase({ ...draft.finish(), name: entry.name, compiler: this.#compiler, incomplete, warnings });
    if (draft.repeatedId !== undefined)
      warn(`is damaged: two nodes have the id ${draft.repeatedId}; the first is kept`);
    else if (!incomplete && phase.danglingEdges.length > 0) warn(describeDanglingEdges(phase));
    return phase;
  }

  async readProperties({ name, compileId, osr, properties, document }: CompilationEntry): Promise<Properties> {
    const all = new Map([...document, ...properties]);
    // These three have the names and the form that they keep when the compilation is saved as XML.
    if (name !== null) all.set('name', name);
    const identifier = all.get('compilationId');
    if (identifier !== undefined) all.set('compilationIdentifier', identifier).delete('compilationId');
    if (compileId !== null) all.set('compilationId', String(compileId));
    return osr ? all.set('osr', 'true') : all;
  }

  /** Graal writes no inlining tree, so it is put together from the source positions of all the phases. */
  async readMethod({ method, phases, nested }: CompilationEntry, context: DecodeContext): Promise<Method | null> {
    if (nested) return null;
    const tree = new InliningTree(method);
    for (const entry of phases.slice()) await this.#visit({ ...entry }, context, tree);
    return tree.finish();
  }

  async #visit(entry: BgvGraphEntry, context: DecodeContext, visitor: GraphVisitor): Promise<void> {
    try {
      await this.history.visit(entry, context, {
        graph: () => (entry.ordinal === undefined ? visitor : undefined),
        nestedGraph: (ordinal) => (ordinal === entry.ordinal ? visitor : undefined),
      });
    } catch (error) {
      if (!(error instanceof OutOfBytes || error instanceof Damage || error instanceof LimitExceeded)) throw error;
      // The index has warned of a graph that is cut or damaged. It read all others without fault.
      if (entry.incomplete) return;
      if (error instanceof LimitExceeded) throw error;
      throw new IdealscopeError(
        `Cannot read ${context.place}: the file has changed since it was opened. Open it again.`,
      );
    }
  }
}
