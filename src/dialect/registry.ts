import { IdealscopeError } from '../model/errors.ts';
import { DEFAULT_COMPILER, type Phase, perPhase } from '../model/phase.ts';
import { annotateWith, type AnnotatedPhase, type PropertyLayer } from './annotated-phase.ts';
import type { BackEnd } from './back-end.ts';
import { c2 } from './c2/c2.ts';
import type { Dialect } from './dialect.ts';
import { graal } from './graal/graal.ts';

/** Every dialect, by the `compiler` that a format gives its phases and compilations. */
const DIALECTS = new Map<string, Dialect>([
  [DEFAULT_COMPILER, c2],
  ['graal', graal],
]);

/** The dialect of a phase or a compilation. */
export function dialectOf({ compiler = DEFAULT_COMPILER }: { readonly compiler?: string }): Dialect {
  const dialect = DIALECTS.get(compiler);
  if (!dialect) throw new IdealscopeError(`The graphs of the compiler "${compiler}" are not understood.`);
  return dialect;
}

/** A phase with its own dialect and derived properties, ready for a template, a query or a picture. */
export function annotate(phase: Phase, layer?: PropertyLayer): AnnotatedPhase {
  return layer ? annotateWith(dialectOf(phase), phase, layer) : withOwnProperties(phase);
}

const withOwnProperties = perPhase((phase) => annotateWith(dialectOf(phase), phase));

/** The back end of a compilation's dialect. `wanted` says what was asked for, should the dialect have none. */
export function backEndOf(compilation: { readonly compiler?: string }, wanted: string): BackEnd {
  const { name, backEnd } = dialectOf(compilation);
  if (!backEnd) throw new IdealscopeError(`${name}'s dumps have no ${wanted}: they end before register allocation.`);
  return backEnd;
}
