import { idxOf } from '../model/node-index.ts';
import type { NodeRow, Phase, Properties } from '../model/phase.ts';
import type { Dialect } from './dialect.ts';
import type { Loop } from './loops.ts';

/** Properties that are laid over one phase, by name. They are never saved as the compiler's own, nor count as a change. */
export type PropertyLayer = ReadonlyMap<string, (row: NodeRow) => string | undefined>;

/** A phase with its dialect and with what analyses derive for its nodes, as templates, queries and filters see it. */
export interface AnnotatedPhase {
  readonly phase: Phase;
  readonly dialect: Dialect;
  readonly derived: PropertyLayer;
}

/** Lays the dialect's derived properties over a phase, and then any others, such as a recording's samples. */
export function annotateWith(dialect: Dialect, phase: Phase, layer: PropertyLayer = new Map()): AnnotatedPhase {
  const own = [...dialect.inferredProperties, ...dialect.derivedProperties].map(
    ([name, derive]) => [name, (row: NodeRow) => derive(phase, row)] as const,
  );
  return { phase, dialect, derived: new Map([...own, ...loopProperties(dialect, phase), ...layer]) };
}

/** `loop` is the `idx` of the head of a node's innermost loop. A node outside all loops has neither property. */
function loopProperties(dialect: Dialect, phase: Phase): PropertyLayer {
  const ofLoop = (describe: (loop: Loop) => string) => (row: NodeRow) => {
    const loop = dialect.loopsOf(phase).loopOf(row);
    return loop ? describe(loop) : undefined;
  };
  return new Map([
    ['loop', ofLoop(({ head }) => idxOf(phase, head))],
    ['loop_depth', ofLoop(({ depth }) => String(depth))],
  ]);
}

/** A node's own property, or else the derived one of that name. */
export function propertyOf({ phase, derived }: AnnotatedPhase, row: NodeRow, name: string): string | undefined {
  return phase.property(row, name) ?? derived.get(name)?.(row);
}

/** A node's own properties, and after them those that its version of the compiler left out and that are inferred. */
export function listedProperties(dialect: Dialect, phase: Phase, row: NodeRow): Properties {
  const properties = new Map(phase.properties(row));
  for (const [name, infer] of dialect.inferredProperties) {
    const value = properties.get(name) ?? infer(phase, row);
    if (value !== undefined) properties.set(name, value);
  }
  return properties;
}

/** The names that a template or a query can ask for, in alphabetical order. */
export function propertyNamesOf({ phase, derived }: AnnotatedPhase): string[] {
  return [...new Set([...phase.propertyNames, ...derived.keys()])].sort();
}
