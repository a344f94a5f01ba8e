// A recording's samples and inlining failures, by the methods of a compilation's inlining tree.
import type { Compilation, Method } from '../../model/dump.ts';
import type { StackFrame } from '../../model/recording.ts';
import type { InliningFailure } from './compiler-work.ts';
import { nameOf } from './dumped-methods.ts';
import { addTo } from './hot-spots.ts';
import { namesRecordedMethod } from './method-names.ts';
import type { Profile } from './profile.ts';

/** The samples of one method of the tree, with those of what is inlined into it. */
export interface MethodSamples {
  samples: number;
  readonly atBci: Map<number, number>;
  readonly atLine: Map<number, number>;
}

export function samplesByMethod(profile: Profile, compilation: Compilation, root: Method): Map<Method, MethodSamples> {
  const byMethod = new Map<Method, MethodSamples>();
  for (const { path, byMethod: lacksBci, samples } of profile.counts.compilations.get(compilation)?.positions ?? []) {
    let method: Method | undefined = root;
    for (let depth = path.length - 1; method && depth >= 0; depth--) {
      const { bci, line } = path[depth];
      const counts = byMethod.get(method) ?? { samples: 0, atBci: new Map(), atLine: new Map() };
      byMethod.set(method, counts);
      counts.samples += samples;
      if (lacksBci && depth === 0) break;
      if (bci !== null) addTo(counts.atBci, bci, samples);
      if (line !== null) addTo(counts.atLine, line, samples);
      method = depth > 0 ? calleeOf(method, bci, path[depth - 1]) : undefined;
    }
  }
  return byMethod;
}

function calleeOf({ inlined }: Method, bci: number | null, frame: StackFrame): Method | undefined {
  return inlined.find((callee) => callee.bci === bci && namesRecordedMethod(nameOf(callee), frame.method));
}

/** An event names only the caller, so a method that is inlined twice has the failure wherever it lacks that callee. */
export function notInlinedIn(method: Method, failures: readonly InliningFailure[]): InliningFailure[] {
  const isInlined = ({ bci, callee }: InliningFailure): boolean =>
    method.inlined.some((inlined) => inlined.bci === bci && callee.endsWith(`.${nameOf(inlined).name}`));
  return failures
    .filter((failure) => namesRecordedMethod(nameOf(method), failure.caller) && !isInlined(failure))
    .sort((a, b) => a.bci - b.bci);
}
