// How a phase records that it was read from node text. These properties survive when it is saved as XML.
import { type NodeRow, type Phase, perPhase } from './phase.ts';

/** A property of a phase whose nodes have only the few properties that node text prints. */
export const NODE_TEXT_PROPERTY = 'idealscope.node-text';

/** A property of a node that the text names but does not hold. Only its number is known. */
export const STUB_PROPERTY = 'stub';

/** How many inputs precede a node's precedence edges. It is left out where that is simply all its inputs. */
export const REQUIRED_INPUTS_PROPERTY = 'required_inputs';

/** The users of a node that a whole graph does not list, because they are dead. */
export const UNLISTED_USERS_PROPERTY = 'unlisted_users';

export const isNodeText = perPhase((phase): boolean => phase.ownProperties.has(NODE_TEXT_PROPERTY));

/** Whether the phase is only a part of a graph, with stubs where the rest begins. */
export function isFragment(phase: Phase): boolean {
  return isNodeText(phase) && phase.propertyNames.has(STUB_PROPERTY);
}

export function isStub(phase: Phase, row: NodeRow): boolean {
  return isFragment(phase) && phase.property(row, STUB_PROPERTY) !== undefined;
}
