import { groupBy } from '../../graph/pairing.ts';
import type { Compilation, Method } from '../../model/dump.ts';
import type { RecordedMethod, StackFrame } from '../../model/recording.ts';
import { type DumpedName, namesRecordedMethod, parseDumpedName } from './method-names.ts';

/** Finds a dump's compilations by the methods of a recording. */
export class DumpedMethods {
  readonly #byName: ReadonlyMap<string, readonly { compilation: Compilation; dumped: DumpedName }[]>;
  readonly #found = new Map<RecordedMethod, readonly Compilation[]>();
  readonly #trees = new Map<Compilation, Method | null>();

  constructor(compilations: readonly Compilation[]) {
    const named = compilations.map((compilation) => ({ compilation, dumped: parseDumpedName(compilation.name ?? '') }));
    this.#byName = groupBy(named, ({ dumped }) => dumped.name);
  }

  /** The compilations of a method, in the dump's order. */
  compilationsOf(method: RecordedMethod): readonly Compilation[] {
    let found = this.#found.get(method);
    if (found) return found;
    const similar = (this.#byName.get(method.name) ?? []).filter(({ dumped }) => namesRecordedMethod(dumped, method));
    // The lambdas of one class differ only in their addresses, which agree within a run.
    const exact = similar.filter(({ dumped }) => dumped.className === method.className);
    found = (exact.length > 0 ? exact : similar).map(({ compilation }) => compilation);
    this.#found.set(method, found);
    return found;
  }

  /** Reads the inlining trees that `inlinedDepth` needs for a stack. */
  async readTrees(frames: readonly StackFrame[]): Promise<void> {
    for (const { method } of frames) {
      for (const compilation of this.compilationsOf(method)) {
        if (!this.#trees.has(compilation)) this.#trees.set(compilation, await compilation.readMethod());
      }
    }
  }

  /** How many frames, from `frames[root]` up towards the top, a compilation has as one piece of code. */
  inlinedDepth(compilation: Compilation, frames: readonly StackFrame[], root: number): number {
    let methods = [this.#trees.get(compilation)];
    for (let depth = root; depth > 0; depth--) {
      const { bci } = frames[depth];
      const callee = frames[depth - 1].method;
      methods = methods
        .flatMap((method) => method?.inlined ?? [])
        .filter((inlined) => (bci === null || inlined.bci === bci) && namesRecordedMethod(nameOf(inlined), callee));
      if (methods.length === 0) return root - depth + 1;
    }
    return root + 1;
  }
}

const parsedNames = new WeakMap<Method, DumpedName>();

/** The parsed name of a method in an inlining tree. */
export function nameOf(method: Method): DumpedName {
  let name = parsedNames.get(method);
  if (!name) parsedNames.set(method, (name = parseDumpedName(method.name)));
  return name;
}
