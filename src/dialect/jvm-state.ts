import type { NodeRow } from '../model/phase.ts';
import type { Frame } from './positions.ts';

/** A local variable, a stack entry, a field or one half of a monitor. */
export interface StateSlot {
  /** Null where the slot is dead, and for the second half of a long or a double. */
  readonly row: NodeRow | null;
  /** The input of the node in question that holds the value; null where another node holds it. */
  readonly index: number | null;
}

export interface Monitor {
  /** The place of the lock on the stack. */
  readonly box: StateSlot;
  readonly object: StateSlot;
}

/** One frame that the interpreter would be given if the compiled code were left at this point. */
export interface StateFrame extends Frame {
  readonly locals: readonly StateSlot[];
  readonly stack: readonly StateSlot[];
  readonly monitors: readonly Monitor[];
}

/** An object whose allocation was removed. It is made from its fields only if the compiled code is left. */
export interface ScalarObject {
  readonly row: NodeRow;
  /** Such as `java.util.HashMap$EntryIterator`. */
  readonly className: string | null;
  readonly fields: readonly (StateSlot & { readonly name: string | null })[];
}

/** The state of the Java program at a safepoint, a trap or a call. */
export interface JvmState {
  /** Outermost first. There are none if the state could not be decoded. */
  readonly frames: readonly StateFrame[];
  readonly objects: readonly ScalarObject[];
  /** Why the inputs could not be divided into frames; null if they could. */
  readonly undecodable: string | null;
}

/** The role of an input that is part of a JVM state, until the decoded frames give it a better name. */
export const JVM_STATE_ROLE = 'JVM state';
