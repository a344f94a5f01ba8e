import type { PhaseEntry } from '../../model/dump.ts';
import type { Phase } from '../../model/phase.ts';
import type { Pipeline } from '../pipeline.ts';
import { titleKey } from './titles.ts';

/**
 * The JDK's test framework names most phases by their title in capitals. These are the other names, each with the
 * titles that it may have, the best first.
 */
const TITLES_BY_NAME = new Map<string, readonly string[]>([
  ['EXPAND_VUNBOX', ['Expand VectorUnbox']],
  ['SCALARIZE_VBOX', ['Scalarize VectorBox']],
  ['INLINE_VECTOR_REBOX', ['Inline Vector Rebox Calls']],
  ['EXPAND_VBOX', ['Expand VectorBox']],
  ['ELIMINATE_VBOX_ALLOC', ['Eliminate VectorBoxAllocate']],
  ['ITER_GVN_AFTER_VECTOR', ['Iter GVN after Vector Box Elimination']],
  ['BEFORE_LOOP_OPTS', ['Before Loop Optimizations']],
  ['AFTER_LOOP_OPTS', ['After Loop Optimizations']],
  ['PHASEIDEAL_BEFORE_EA', ['PhaseIdealLoop before EA']],
  ['AFTER_EA', ['After Escape Analysis']],
  ['ITER_GVN_AFTER_ELIMINATION', ['Iter GVN after Eliminating Allocations and Locks']],
  ['BEFORE_CLOOPS', ['Before CountedLoop']],
  ['AFTER_CLOOPS', ['After CountedLoop']],
  ['BEFORE_PRE_MAIN_POST', ['Before Pre/Main/Post Loops']],
  ['AFTER_PRE_MAIN_POST', ['After Pre/Main/Post Loops']],
  ['BEFORE_ONE_ITERATION_LOOP', ['Before Replace One-Iteration Loop', 'Before Replacing One-Iteration Loop']],
  ['AFTER_ONE_ITERATION_LOOP', ['After Replace One-Iteration Loop', 'After Replacing One-Iteration Loop']],
  ['AUTO_VECTORIZATION2_AFTER_REORDER', ['AutoVectorization 2, after Apply Memop Reordering']],
  ['AUTO_VECTORIZATION3_AFTER_ADJUST_LIMIT', vectorizationStep(3, 'after Adjusting Pre-loop Limit')],
  [
    'AUTO_VECTORIZATION4_AFTER_SPECULATIVE_RUNTIME_CHECKS',
    vectorizationStep(4, 'after Adding Speculative Runtime Checks'),
  ],
  ['AUTO_VECTORIZATION5_AFTER_APPLY', vectorizationStep(5, 'after Apply')],
  ['BEFORE_CCP1', ['Before PhaseCCP 1']],
  ['CCP1', ['PhaseCCP 1']],
  ['MACRO_EXPANSION', ['Macro Expand', 'After Macro Expansion']],
  ['AFTER_MACRO_EXPANSION', ['Macro Expand']],
  ['BARRIER_EXPANSION', ['Barrier Expand']],
  ['MATCHING', ['After Matching']],
  ['MERGE_MULTI_DEFS', ['Merge Multiple Definitions']],
  ['POSTALLOC_EXPAND', ['Post-allocation Expand']],
  ['MACH_ANALYSIS', ['After Mach Analysis']],
  // These two name text that the JVM prints. They stand for the graph that is dumped nearest to it.
  ['PRINT_IDEAL', ['Optimize Finished', 'Before Matching']],
  ['PRINT_OPTO_ASSEMBLY', ['Final Code']],
]);

/** A later JDK dropped one step, and lowered the numbers in the titles of those after it. */
function vectorizationStep(step: number, description: string): string[] {
  return [step, step - 1].map((number) => `AutoVectorization ${number}, ${description}`);
}

/** Of a phase that repeats, the framework takes the last, but of these the first. */
const TAKES_FIRST = new Set(['BEFORE_CLOOPS', 'CONSERVATIVE_COALESCING', 'ITERATIVE_SPILLING']);

/** The letters and digits of a title, without its count of repeats, its node and its callee. */
function lettersOf(title: string): string {
  return titleKey(title)
    .replace(/:\w*( - .*)?$/, '')
    .replace(/[^a-z\d]/g, '');
}

/** Like `titleKey`, but a phase that node text names `ITER_GVN1` has the key of `Iter GVN 1`. */
export function stepKey(title: string): string {
  const isName = /^([A-Z\d_]+|print_ideal)$/.test(title);
  const spelled = isName ? (TITLES_BY_NAME.get(title.toUpperCase())?.[0] ?? title) : title;
  return titleKey(spelled).replace(/[ _-]|:$/g, '');
}

function phaseByTestName(phases: readonly PhaseEntry[], name: string): PhaseEntry | undefined {
  const capitals = name.toUpperCase();
  for (const title of [name, ...(TITLES_BY_NAME.get(capitals) ?? [])]) {
    const wanted = lettersOf(title);
    const found = phases.filter((phase) => lettersOf(phase.name) === wanted);
    if (found.length > 0) return found.at(TAKES_FIRST.has(capitals) ? 0 : -1);
  }
  return undefined;
}

/** No JDK dumps the reason, but recent ones dump the C++ stack, which has the function that gave up. */
function causeOfFailure({ ownProperties }: Phase): string | undefined {
  const frames = [...ownProperties].flatMap(([name, value]) => (name.startsWith('frame ') ? value.split('(')[0] : []));
  const culprit = frames.find((frame) => !/record_failure|record_method_not_compilable|print_method/.test(frame));
  if (culprit === undefined) return undefined;
  return culprit.endsWith('check_node_count') ? 'out of nodes' : `in ${culprit}`;
}

export const pipeline: Pipeline = {
  isFinal: (title) => lettersOf(title) === 'finalcode',
  isFailure: (title) => lettersOf(title) === 'failure',
  // Until RemoveUseless has run, the graph holds the parser's maps and all that it has tried and dropped.
  isHalfBuilt: (title) => /^(bytecode|beforeremoveuseless|(before|after)stringopts)/.test(lettersOf(title)),
  causeOfFailure,
  // C2 dumps `Failure` whenever it gives up, except when it cannot schedule a load that the matcher folded.
  causeOfRestart: (title) =>
    /^(before|after)matching$/.test(lettersOf(title))
      ? 'to keep loads out of other instructions (inferred)'
      : undefined,
  phaseByTestName,
};
