import { CATEGORIES, type Category } from '../../dialect/c2/category.ts';
import type { FilterId } from '../catalogue.ts';
import type { Draft } from '../draft.ts';
import { showConnectionGraph, showLiveness, showTypes, showWarnings } from './annotations.ts';
import { colorByCategory, colorByEscapeState, colorByFrequency, colorLiveRanges } from './colors.ts';
import {
  hideEdges,
  hideExceptionBlocks,
  hideRootBlock,
  hideSubgraph,
  hideUncommonTrapBlocks,
  keepConnectionGraph,
  keepControlFlow,
  keepRegisterAllocation,
} from './hiding.ts';
import { showNodeInfo } from './node-info.ts';
import { condense, simplify } from './readable.ts';

type Filter = (draft: Draft) => void;

function hidingEachCategory<Part extends string>(
  part: Part,
  hide: (draft: Draft, category: Category) => void,
): Record<`hide-${Category}-${Part}`, Filter> {
  return Object.fromEntries(
    CATEGORIES.map((category) => [`hide-${category}-${part}`, (draft: Draft) => hide(draft, category)]),
  ) as Record<`hide-${Category}-${Part}`, Filter>;
}

export const BUILT_INS: Readonly<Record<FilterId, Filter>> = {
  'color-by-category': colorByCategory,
  'color-by-execution-frequency': colorByFrequency,
  'color-by-escape-analysis-state': colorByEscapeState,
  'color-live-ranges-by-allocation': colorLiveRanges,
  'show-node-warnings': showWarnings,
  'show-custom-node-info': showNodeInfo,
  'show-types': showTypes,
  'show-liveness-information': showLiveness,
  'show-connection-graph-info': showConnectionGraph,
  'simplify-graph': simplify,
  'condense-graph': condense,
  ...hidingEachCategory('subgraph', hideSubgraph),
  'show-control-flow-only': keepControlFlow,
  'show-register-allocation-only': keepRegisterAllocation,
  'show-connection-graph-nodes-only': keepConnectionGraph,
  ...hidingEachCategory('edges', hideEdges),
  'hide-root-block': hideRootBlock,
  'hide-uncommon-trap-blocks': hideUncommonTrapBlocks,
  'hide-exception-blocks': hideExceptionBlocks,
};
