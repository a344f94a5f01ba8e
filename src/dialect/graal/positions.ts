import type { NodeRow, Phase } from '../../model/phase.ts';
import { describeFrame, type Frame } from '../positions.ts';
import { inputOn } from './ports.ts';

/** A line of `nodeSourcePosition`, without its guest locations: `java.lang.String.length(String.java:1519) [bci: 2]`. */
const FRAME = /^([^(]*)\((.*?)(?::(\d+))?\) \[bci: (-?\d+)\]/;
/** The innermost location in a guest language: `[ruby fib.rb:3 238-311]`. */
const GUEST_LOCATION = /\] \[\S+ ([^\]\n]*?)(?: \d+-\d+)?\]/;

/** `java.lang.String.length`, with or without its parameters, as `String::length`. */
export function shortMethodName(qualified: string): string {
  return qualified.split('(')[0].split('.').slice(-2).join('::');
}

/** Graal gives a node whose origin it does not know a placeholder: the compiled method at the invalid index -6. */
export function sourcePositionOf(phase: Phase, row: NodeRow): string | undefined {
  const position = phase.property(row, 'nodeSourcePosition');
  return position === undefined || /^(null|[^\n]*\[bci: -6\])$/.test(position) ? undefined : position;
}

/** A node's Java position, innermost frame first. It is empty for a node that has none. */
export function framesOf(phase: Phase, row: NodeRow): Frame[] {
  const position = sourcePositionOf(phase, row);
  if (position === undefined) return statesOf(phase, row).map((state) => frameOfState(phase, state));
  return position.split('\n').flatMap((text) => {
    const match = FRAME.exec(text);
    if (!match) return [];
    // Graal marks a method's entry and its exits with several negative numbers.
    return {
      method: shortMethodName(match[1]),
      bci: Math.max(-1, Number(match[4])),
      line: match[3] ? Number(match[3]) : null,
    };
  });
}

/** Such as `String::length @ bci:2 (line 1519)`. */
export function describeInnermostFrame(phase: Phase, row: NodeRow): string | undefined {
  return framesOf(phase, row).slice(0, 1).map(describeFrame).at(0);
}

/** A frame state and those of its callers, innermost first. It is empty for any other node. */
export function statesOf(phase: Phase, row: NodeRow): NodeRow[] {
  const states = new Set<NodeRow>();
  let state: NodeRow | null = row;
  while (state !== null && phase.opcode(state) === 'FrameState' && !states.has(state)) {
    states.add(state);
    state = inputOn(phase, state, 'outerFrameState');
  }
  return [...states];
}

export function frameOfState(phase: Phase, state: NodeRow): Frame {
  const code = phase.property(state, 'code') ?? 'null';
  const line = Number(phase.property(state, 'sourceLine'));
  return {
    method: code === 'null' ? null : shortMethodName(code),
    bci: Math.max(-1, Number(phase.property(state, 'bci') ?? -1) || 0),
    line: line > 0 ? line : null,
  };
}

/** Where a node of a Truffle compilation comes from in the guest program, such as `fib.rb:3`. */
export function guestLocationOf(phase: Phase, row: NodeRow): string | undefined {
  const frames = phase.property(row, 'nodeSourcePosition')?.split('\n') ?? [];
  // The frames that make a call have the location of the callee.
  const own = frames.find(
    (frame) => GUEST_LOCATION.test(frame) && !/\.Optimized(CallTarget|DirectCallNode)\./.test(frame),
  );
  return GUEST_LOCATION.exec(own ?? '')?.[1];
}
