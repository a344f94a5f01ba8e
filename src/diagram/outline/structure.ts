import type { Dialect } from '../../dialect/dialect.ts';
import type { Loop } from '../../dialect/loops.ts';
import type { NodePosition, PhasePositions } from '../../dialect/phase-positions.ts';
import type { Method } from '../../model/dump.ts';
import type { Phase } from '../../model/phase.ts';
import { orderBlocks, type BlockOrder } from './block-order.ts';
import { findCallSites, type CallSites } from './call-sites.ts';

/** What every outline of one phase is made from. */
export interface Structure {
  readonly dialect: Dialect;
  readonly phase: Phase;
  readonly order: BlockOrder;
  readonly sites: CallSites;
}

/** `method` is the compiled method, with its inlining tree. */
export function buildStructure(
  dialect: Dialect,
  phase: Phase,
  positions: PhasePositions,
  method: Method | null,
  positionOfLoop: (loop: Loop) => NodePosition,
): Structure {
  return {
    dialect,
    phase,
    order: orderBlocks(dialect, phase),
    sites: findCallSites(dialect, phase, positions, method, positionOfLoop),
  };
}
