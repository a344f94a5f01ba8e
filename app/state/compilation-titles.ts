import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { titleOf, type Compilation } from '../../src/model/dump.ts';
import { oneLine } from '../../src/model/text.ts';

/** `static jint pkg.Demo.fold(jint, jint)` is `Demo.fold`. A lambda's class loses its address, and a name that is no signature stays whole. */
export function shortTitle(compilation: Pick<Compilation, 'name'>): string {
  const title = oneLine(titleOf(compilation));
  return /[^\s./(]+\.[^\s.(]+(?=\()/.exec(title.replace(/[/+]0x[\da-f]+(?=\.)/, ''))?.[0] ?? title;
}

/** With its compile id and its run, for a menu. */
export function menuTitle(compilation: CompilationSummary): string {
  const { run, compileId } = compilation;
  return `${run && `${run}: `}${shortTitle(compilation)}${compileId === null ? '' : ` id:${compileId}`}`;
}
