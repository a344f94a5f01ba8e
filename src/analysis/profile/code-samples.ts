// A recording's samples and inlining failures, by the methods of a compilation's inlining tree.
import type { Method } from '../../model/dump.ts';
import type { StackFrame } from '../../model/recording.ts';
import { oneLine } from '../../model/text.ts';
import { treeOf } from '../code.ts';
import type { ShownGraph } from '../shown-graph.ts';
import type { InliningFailure } from './compiler-work.ts';
import { nameOf } from './dumped-methods.ts';
import { addTo } from './hot-spots.ts';
import { namesRecordedMethod } from './method-names.ts';

/** What a recording says about one method of the inlining tree. Samples include those of what is inlined into it. */
export interface MethodProfile {
  samples: number;
  readonly atBci: Map<number, number>;
  readonly notInlined: readonly Pick<InliningFailure, 'bci' | 'callee' | 'reason'>[];
}

export interface CodeProfile {
  /** In the order of the tree. */
  readonly methods: readonly MethodProfile[];
  /** By source file and line, wherever in the compilation the line is inlined. */
  readonly lines: ReadonlyMap<string | null, ReadonlyMap<number, number>>;
}

export async function codeProfile({ source: { profile }, now }: ShownGraph): Promise<CodeProfile | null> {
  if (!profile) return null;
  const { compilation, dialect } = now;
  const { notInlined } = (await profile.compilerWork()).workOf(compilation);
  const tree = (await treeOf(compilation)).map(({ method }) => method);
  const methods = new Map<Method, MethodProfile>(
    tree.map((method) => [method, { samples: 0, atBci: new Map(), notInlined: notInlinedIn(method, notInlined) }]),
  );
  const lines = new Map<string | null, Map<number, number>>();
  for (const { path, byMethod, samples } of profile.counts.compilations.get(compilation)?.positions ?? []) {
    // A line may be on a path twice, as that of a lambda or a recursive call is.
    const counted = new Set<string>();
    let method = tree.at(0);
    for (let depth = path.length - 1; method && depth >= 0; depth--) {
      const { bci, line } = path[depth];
      const counts = methods.get(method) as MethodProfile;
      counts.samples += samples;
      if (byMethod && depth === 0) break;
      if (bci !== null) addTo(counts.atBci, bci, samples);
      const file = dialect.positions.sourceFileOf(method);
      const ofFile = lines.get(file) ?? new Map<number, number>();
      lines.set(file, ofFile);
      if (line !== null && !counted.has(`${file}:${line}`)) addTo(ofFile, line, samples);
      counted.add(`${file}:${line}`);
      method = depth > 0 ? calleeOf(method, bci, path[depth - 1]) : undefined;
    }
  }
  return { methods: [...methods.values()], lines };
}

function calleeOf({ inlined }: Method, bci: number | null, frame: StackFrame): Method | undefined {
  return inlined.find((callee) => callee.bci === bci && namesRecordedMethod(nameOf(callee), frame.method));
}

/** An event names only the caller, so a method that is inlined twice has the failure wherever it lacks that callee. */
function notInlinedIn(method: Method, failures: readonly InliningFailure[]): MethodProfile['notInlined'] {
  const isInlined = ({ bci, callee }: InliningFailure): boolean =>
    method.inlined.some((inlined) => inlined.bci === bci && callee.endsWith(`.${nameOf(inlined).name}`));
  return failures
    .filter((failure) => namesRecordedMethod(nameOf(method), failure.caller) && !isInlined(failure))
    .map(({ bci, callee, reason }) => ({ bci, callee: oneLine(callee), reason: oneLine(reason) }))
    .sort((a, b) => a.bci - b.bci);
}
