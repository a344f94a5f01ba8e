import type { DialectFilters } from '../../filters.ts';
import { showConnectionGraph, showLiveness, showTypes } from './annotations.ts';
import { colorByEscapeState, colorLiveRanges } from './colors.ts';
import {
  hideExceptionBlocks,
  hideRootBlock,
  hideUncommonTrapBlocks,
  keepConnectionGraph,
  keepRegisterAllocation,
} from './hiding.ts';
import { showNodeInfo } from './node-info.ts';
import { condense, simplify } from './readable.ts';
import { hideRemoteStubs } from './stubs.ts';

export const filters: DialectFilters = {
  'color-by-escape-analysis-state': colorByEscapeState,
  'color-live-ranges-by-allocation': colorLiveRanges,
  'show-custom-node-info': showNodeInfo,
  'show-types': showTypes,
  'show-liveness-information': showLiveness,
  'show-connection-graph-info': showConnectionGraph,
  'simplify-graph': (draft) => {
    simplify(draft);
    hideRemoteStubs(draft);
  },
  'condense-graph': condense,
  'show-register-allocation-only': keepRegisterAllocation,
  'show-connection-graph-nodes-only': keepConnectionGraph,
  'hide-root-block': hideRootBlock,
  'hide-uncommon-trap-blocks': hideUncommonTrapBlocks,
  'hide-exception-blocks': hideExceptionBlocks,
};
