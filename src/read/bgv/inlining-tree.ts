import type { Method } from '../../model/dump.ts';
import { disassemble } from './disassemble.ts';
import type { GraphVisitor, PropertyList } from './record-reader.ts';
import { isKind, simpleName, type JavaMethod, type BgvNodeClass, type Position } from './values.ts';

const STATIC = 0x8;
/** Calls that are deeper than this are left out of the tree, so that it can be saved as XML and read again. */
const DEEPEST = 400;

interface Call {
  readonly method: JavaMethod;
  readonly bci: number;
  /** By bytecode index and method. */
  readonly callees: Map<string, Call>;
}

/** Collects the methods that the nodes' source positions pass through. */
export class InliningTree implements GraphVisitor {
  /** Snippets and intrinsics bring positions that start in a method of their own, so there may be several. */
  readonly #roots = new Map<string, Call>();
  readonly #calls = new WeakMap<Position, Call>();
  #compiled?: Call;

  constructor(compiled: JavaMethod | null) {
    if (compiled) this.#compiled = callIn(this.#roots, compiled, -1);
  }

  node(_id: number, _nodeClass: BgvNodeClass, _hasPredecessor: boolean, properties: PropertyList): void {
    const position = properties.get('nodeSourcePosition');
    if (isKind(position, 'position')) this.#callAt(position);
    if (this.#roots.size > 0) return;
    // The first frame state is that of the compiled method's start, and is there even if positions are not tracked.
    const code = properties.get('code');
    if (isKind(code, 'method')) callIn(this.#roots, code, -1);
  }

  finish(): Method | null {
    const root = this.#compiled ?? [...this.#roots.values()].at(0);
    return root ? methodOf(root, new Map()) : null;
  }

  #callAt(position: Position): Call {
    let kept = position;
    while (kept.depth > DEEPEST && kept.caller && !this.#calls.has(kept)) kept = kept.caller;
    const { method, caller } = kept;
    const call =
      this.#calls.get(kept) ??
      callIn(caller ? this.#callAt(caller).callees : this.#roots, method, Math.max(-1, caller?.bci ?? -1));
    this.#calls.set(position, call);
    return call;
  }
}

function callIn(calls: Map<string, Call>, method: JavaMethod, bci: number): Call {
  const key = `${bci} ${method.text}`;
  const call = calls.get(key) ?? { method, bci, callees: new Map() };
  calls.set(key, call);
  return call;
}

function methodOf({ method, bci, callees }: Call, listings: Map<JavaMethod, string>): Method {
  const bytecodes = listings.get(method) ?? disassemble(method.bytecode);
  listings.set(method, bytecodes);
  return {
    name: `${method.modifiers & STATIC ? 'static ' : ''}${method.result} ${method.text}`,
    shortName: `${simpleName(method.holder)}::${method.name}`,
    bci,
    bytecodes,
    inlined: [...callees.values()].sort((a, b) => a.bci - b.bci).map((callee) => methodOf(callee, listings)),
  };
}
