import type { NodeId, Phase } from '../model/phase.ts';

/** A defect that a dialect's checks found in a graph. */
export interface Problem<Rule extends string = string> {
  readonly node: NodeId;
  readonly rule: Rule;
  /** A sentence about the node, which it does not name. */
  readonly message: string;
  /** The input or slot at fault, where a node can break one rule several times. */
  readonly part?: string;
}

/** The one rule that holds for every compiler's graphs: an edge has both of its ends. */
export function edgesOfMissingNodes(phase: Phase): Problem<'missing-node'>[] {
  const rule = 'missing-node';
  return phase.danglingEdges.map(({ from, to, index }) => {
    const part = `${from} ${to} ${index}`;
    return phase.rowOf(to) === undefined
      ? { node: from, rule, part, message: `Edge leads to id ${to}, a node that the graph lacks` }
      : { node: to, rule, part, message: `Input ${index} comes from id ${from}, a node that the graph lacks` };
  });
}
