import type { DumpFile } from './dump-file.ts';
import type { FileCompilation } from './file-compilation.ts';

/**
 * Lists and numbers the compilations of some files. Those of a run that has several files, one for each compiler
 * thread, are put in compile-id order; all others stay in the order given. Nested graphs come last.
 */
export function mergeCompilations(files: readonly DumpFile[]): FileCompilation[] {
  const runs = new Map<string | null | undefined, FileCompilation[][]>();
  for (const { compilations } of files) {
    const processId = compilations[0]?.processId;
    runs.set(processId, [...(runs.get(processId) ?? []), compilations]);
  }
  const merged = [...runs.values()].flatMap((threads) => {
    if (threads.length === 1) return threads[0];
    const ordered = threads.flatMap(withOrders).sort((a, b) => a.order - b.order);
    return ordered.map(({ compilation }) => compilation);
  });
  merged.sort((a, b) => Number(a.nested) - Number(b.nested));
  merged.forEach((compilation, i) => (compilation.position = i + 1));
  return merged;
}

/** A group in a folder that has no id of its own, such as a call tree, stays before the compilation that follows it. */
function withOrders(compilations: readonly FileCompilation[]): { compilation: FileCompilation; order: number }[] {
  let order = compilations.findLast(({ compileId }) => compileId !== null)?.compileId ?? Number.MAX_SAFE_INTEGER;
  const ordered = compilations.toReversed().map((compilation) => {
    order = compilation.compileId ?? order;
    const follows = compilation.compileId !== null || compilation.folders.length > 0;
    return { compilation, order: follows ? order : Number.MAX_SAFE_INTEGER };
  });
  return ordered.reverse();
}
