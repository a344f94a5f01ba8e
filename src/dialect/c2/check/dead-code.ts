import { perPhase } from '../../../model/phase.ts';
import { controlGraphOf } from '../control.ts';
import { postorder } from '../../../graph/postorder.ts';

/** By row: whether Root reaches the node through inputs. The others await removal or their first use. */
export const usefulNodesOf = perPhase((phase): Uint8Array => {
  const { root } = controlGraphOf(phase);
  const useful = new Uint8Array(phase.size);
  for (const row of postorder(phase.size, root === undefined ? [] : [root], (row) => phase.inputs(row)))
    useful[row] = 1;
  return useful;
});
