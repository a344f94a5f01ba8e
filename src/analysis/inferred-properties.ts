import { listedProperties } from '../dialect/annotated-phase.ts';
import { dialectOf } from '../dialect/registry.ts';
import { withPhaseReader, type Compilation } from '../model/dump.ts';
import { buildPhase, perPhase, type Phase } from '../model/phase.ts';

const completed = perPhase((phase): Phase => {
  const dialect = dialectOf(phase);
  if ([...dialect.inferredProperties.keys()].every((name) => phase.propertyNames.has(name))) return phase;
  const nodes = phase.rows.map((row) => ({ id: phase.ids[row], properties: listedProperties(dialect, phase, row) }));
  const { name, compiler, ownProperties: properties, blocks, liveRanges, tabs, incomplete, warnings } = phase;
  const edges = [...phase.edges, ...phase.danglingEdges];
  return buildPhase(nodes, { name, compiler, properties, edges, blocks, liveRanges, tabs, incomplete, warnings });
});

/** The library promises that `phase.property` gives the inferred properties too, such as `category` for JDK 8. */
export function withInferredProperties(compilation: Compilation): Compilation {
  return withPhaseReader(compilation, async (position) => completed(await compilation.readPhase(position)));
}
