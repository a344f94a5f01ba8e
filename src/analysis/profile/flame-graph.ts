import { qualifiedName, type RecordedMethod, type Recording, type StackId } from '../../model/recording.ts';
import { oneLine } from '../../model/text.ts';
import { NO_FRAME_TYPE } from './hot-spots.ts';

/** One bar of a flame graph: the calls of a method, in frames of one type, from one chain of callers. */
export interface FlameFrame {
  readonly id: number;
  /** 0 for the root, which stands for all samples. */
  readonly depth: number;
  /** The samples to the left of it, counted from the left edge of the frame that is zoomed in on. */
  readonly start: number;
  readonly samples: number;
  /** The samples in which it is the top frame. */
  readonly own: number;
  readonly method: string;
  /** The method without its package or library, such as `HashMap.get`. */
  readonly label: string;
  readonly type: string | null;
}

interface Call {
  readonly id: number;
  readonly caller: Call | null;
  readonly depth: number;
  readonly method: RecordedMethod | null;
  readonly type: string | null;
  readonly callees: Call[];
  samples: number;
  own: number;
}

/** A frame that has less than this part of the picture's width is left out, until the user zooms in. */
const NARROWEST = 1 / 600;
const MOST_FRAMES = 4000;

const trees = new WeakMap<Recording, CallTree>();

export function callTreeOf(recording: Recording): CallTree {
  let tree = trees.get(recording);
  if (!tree) trees.set(recording, (tree = new CallTree(recording)));
  return tree;
}

/** The sampled stacks of a recording, merged from their outermost frames. */
export class CallTree {
  readonly #calls: Call[] = [];
  readonly #tops = new Map<StackId, Call>();

  constructor(recording: Recording) {
    const root = this.#add(null, null, null);
    for (const { stack, count } of recording.samples.groups) {
      let top = this.#tops.get(stack);
      top ??= recording.framesOf(stack).reduceRight((caller, { method, type }) => {
        const isSame = (callee: Call): boolean => callee.method === method && callee.type === (type ?? NO_FRAME_TYPE);
        return caller.callees.find(isSame) ?? this.#add(caller, method, type ?? NO_FRAME_TYPE);
      }, root);
      this.#tops.set(stack, top);
      top.own += count;
      for (let call: Call | null = top; call; call = call.caller) call.samples += count;
    }
    for (const { callees } of this.#calls) callees.sort((a, b) => b.samples - a.samples);
  }

  /** The frames to draw when one fills the width: its callers, itself, and its callees that are wide enough to see. */
  framesAround(id: number): FlameFrame[] {
    const zoomed = this.#calls[id] ?? this.#calls[0];
    const callers: FlameFrame[] = [];
    for (let call = zoomed.caller; call; call = call.caller) callers.push(frameOf(call, 0));
    const shown = [{ call: zoomed, start: 0 }];
    for (const { call, start } of shown) {
      let next = start;
      for (const callee of call.callees) {
        if (callee.samples < zoomed.samples * NARROWEST || shown.length === MOST_FRAMES) break;
        shown.push({ call: callee, start: next });
        next += callee.samples;
      }
    }
    return [...callers.reverse(), ...shown.map(({ call, start }) => frameOf(call, start))];
  }

  /** The ids of the frames of a sampled stack, top first. */
  idsOf(stack: StackId): number[] {
    const ids: number[] = [];
    for (let call = this.#tops.get(stack) ?? null; call; call = call.caller) ids.push(call.id);
    return ids;
  }

  #add(caller: Call | null, method: RecordedMethod | null, type: string | null): Call {
    const depth = caller ? caller.depth + 1 : 0;
    const call = { id: this.#calls.length, caller, depth, method, type, callees: [], samples: 0, own: 0 };
    caller?.callees.push(call);
    this.#calls.push(call);
    return call;
  }
}

function frameOf({ id, depth, samples, own, method, type }: Call, start: number): FlameFrame {
  const name = method ? oneLine(qualifiedName(method)) : 'all samples';
  return {
    id,
    depth,
    start,
    samples,
    own,
    method: name,
    label: method ? labelOf(method) : name,
    type: type && oneLine(type),
  };
}

function labelOf({ className, name, native }: RecordedMethod): string {
  const isLibrary = native && /\.(so|dylib)\b|^$/.test(className);
  const simpleName = className
    .replace(/\.0x[\da-f]+$/, '')
    .split('.')
    .at(-1);
  return oneLine(isLibrary || !simpleName ? name : `${simpleName}.${name}`);
}
