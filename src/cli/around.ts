import { Option } from 'commander';
import { expand, type Expansion } from '../diagram/neighbours.ts';
import { dialectOf } from '../dialect/registry.ts';
import { IdealscopeError } from '../model/errors.ts';
import { rowWithIdx } from '../model/node-index.ts';
import type { NodeId, Phase } from '../model/phase.ts';
import { chooseNode } from './choose.ts';
import { repeated, wholeNumber } from './options.ts';

export interface AroundOptions extends Partial<Expansion> {
  readonly around?: readonly string[];
}

export function aroundOptions(): Option[] {
  const depth = (text: string): number => (text === 'all' ? Infinity : wholeNumber(text));
  return [
    new Option('--around <node>', 'only this node (an idx, or id:N) and those near it; may be repeated').argParser(
      repeated,
    ),
    new Option('--depth <n>', 'with --around: how many edges away, or "all" (default: 1)').argParser(depth),
    new Option('--direction <way>', 'with --around: which way to go (default: both)').choices([
      'inputs',
      'users',
      'both',
    ]),
    new Option('--along <edges>', 'with --around: which edges to follow (default: all)').choices([
      'all',
      'control',
      'memory',
      'data',
    ]),
  ];
}

/** The nodes that `--around` asks for, or undefined without it. An `overlay` also has the nodes that a phase removed. */
export function nodesAround(phase: Phase, options: AroundOptions, overlay = phase): Set<NodeId> | undefined {
  const { around, depth, direction, along } = options;
  if (!around) {
    if ((depth ?? direction ?? along) !== undefined)
      throw new IdealscopeError('--depth, --direction and --along go with --around.');
    return undefined;
  }
  const centres = around.map((choice) => {
    const home = rowWithIdx(phase, choice) === undefined ? overlay : phase;
    return home.ids[chooseNode(home, choice)];
  });
  return new Set(
    expand(dialectOf(overlay), overlay, centres, {
      depth: depth ?? 1,
      direction: direction ?? 'both',
      along: along ?? 'all',
    }),
  );
}
