import variant from '@jitl/quickjs-singlefile-browser-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { IdealscopeError, messageOf } from '../../model/errors.ts';
import { oneLine, shorten } from '../../model/text.ts';
import type { Draft } from '../draft.ts';
import { Budget, DEFAULT_MILLISECONDS, MEGABYTES, OUT_OF_MEMORY, type ScriptLimits } from './budget.ts';
import {
  globalOperations,
  LARGEST_MESSAGE,
  propertyOperations,
  type Operation,
  printOperations,
} from './operations.ts';
import { PRELUDE } from './prelude.ts';
import { Selectors } from './selectors.ts';

interface ScriptFailure {
  readonly line?: number;
  readonly message: string;
}

type Print = NonNullable<ScriptLimits['print']>;

const SCRIPT_FILE = 'filter.js';
const PAGES_PER_MEGABYTE = 16;
/** What the interpreter's build starts with. */
const INITIAL_MEGABYTES = 16;
/** Small enough that the interpreter notices an overflow before the engine that runs it does. */
const STACK_BYTES = 128 * 1024;
/** The watchdog waits this much longer, because a script that the interpreter stops can be given its line. */
const GRACE_MS = 500;
const LONGEST_MESSAGE = 300;

/** Runs a user's script on a draft. If it fails, the draft is as it was before. */
export async function runScript(
  draft: Draft,
  source: string,
  { milliseconds = DEFAULT_MILLISECONDS, watchdog = (_, work) => work(), print = () => {} }: ScriptLimits = {},
): Promise<ScriptFailure | undefined> {
  const context = await newSandbox();
  const undo = draft.checkpoint();
  const budget = new Budget(milliseconds);
  let failure: ScriptFailure | undefined;
  try {
    failure = watchdog(milliseconds + GRACE_MS, () => evaluate(context, source, draft, budget, print));
  } catch (error) {
    budget.isSpent();
    failure = { message: error instanceof RangeError ? 'stack overflow' : messageOf(error) };
  }
  if (budget.overrun) failure = { ...failure, message: budget.overrun };
  if (failure) undo();
  return failure;
}

/**
 * Each run has an instance of its own, which the garbage collector takes whole: no handle needs to be freed, and
 * nothing that a script broke is used again. The interpreter's own memory limit misses most allocations in this
 * build, so the limit is the size of the instance's memory.
 */
async function newSandbox(): Promise<QuickJSContext> {
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_MEGABYTES * PAGES_PER_MEGABYTE,
    maximum: MEGABYTES * PAGES_PER_MEGABYTE,
  });
  const instance = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  return instance.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext();
}

function evaluate(
  context: QuickJSContext,
  source: string,
  draft: Draft,
  budget: Budget,
  print: Print,
): ScriptFailure | undefined {
  if (source.length > LARGEST_MESSAGE) return { message: 'the script is too long' };
  defineGlobals(context, draft, budget, print);
  context.runtime.setInterruptHandler(() => budget.isSpent());
  const result = context.evalCode(source, SCRIPT_FILE, { type: 'global' });
  return result.error && failureOf(context, result.error);
}

function defineGlobals(context: QuickJSContext, draft: Draft, budget: Budget, print: Print): void {
  const selectors = new Selectors(draft, budget, (pattern, value) => {
    const texts = [context.newString(pattern), context.newString(value)];
    const result = context.callFunction(backtrack, context.undefined, texts);
    for (const text of texts) text.dispose();
    if (result.error) throw new IdealscopeError(`bad regular expression: ${failureOf(context, result.error).message}`);
    return context.dump(result.value) === true;
  });
  const globals = globalOperations(draft, selectors, budget);
  const operations = { ...globals, ...propertyOperations(draft, selectors, budget), ...printOperations(print) };
  const send = context.newFunction('send', (name, values) =>
    context.newString(answer(operations[context.getString(name)], context.getString(values), budget)),
  );
  const prelude = context.evalCode(PRELUDE, 'prelude.js', { type: 'global' }).unwrap();
  const names = context.newString(Object.keys(globals).join(' '));
  const backtrack: QuickJSHandle = context.callFunction(prelude, context.undefined, send, names).unwrap();
}

function answer(operation: Operation, values: string, budget: Budget): string {
  try {
    budget.check();
    if (values.length > LARGEST_MESSAGE) throw new IdealscopeError(OUT_OF_MEMORY);
    return JSON.stringify({ value: operation(...(JSON.parse(values) as unknown[])) });
  } catch (error) {
    return JSON.stringify({ error: messageOf(error) });
  }
}

function failureOf(context: QuickJSContext, thrown: QuickJSHandle): ScriptFailure {
  // With no memory left for an Error, the interpreter throws null.
  if (context.sameValue(thrown, context.null)) return { message: OUT_OF_MEMORY };
  const isObject = context.typeof(thrown) === 'object';
  const field = (name: string): string | undefined => {
    const value = isObject ? context.getProp(thrown, name) : context.undefined;
    return context.typeof(value) === 'string' ? context.getString(value) : undefined;
  };
  const name = field('name');
  const text = field('message') ?? context.getString(thrown);
  const message = name && name !== 'Error' && name !== 'InternalError' ? `${name}: ${text}` : text;
  const line = Number.parseInt(field('stack')?.split(`${SCRIPT_FILE}:`, 2)[1] ?? '');
  return {
    ...(line > 0 && { line }),
    message:
      text === 'out of memory' ? OUT_OF_MEMORY : oneLine(shorten(message || 'the script threw', LONGEST_MESSAGE)),
  };
}
