import type { Warning } from '../../model/errors.ts';
import type { Recording } from '../../model/recording.ts';
import { oneLine } from '../../model/text.ts';
import type { RunEvidence, RunMatch } from './same-run.ts';

type Evidence = Omit<RunEvidence, 'events'> & { readonly run: RunMatch };

const COST_OF_ANOTHER_RUN =
  "Samples go by method and bytecode to a method's last compilation, whose code and inlining may differ from what ran. " +
  'Phase times and inlining failures are left out.';

/** The recording's own warnings, and all that makes its samples' positions less exact, with what it costs. */
export async function warningsOf(evidence: Evidence): Promise<Warning[]> {
  const { recording, quality } = evidence;
  const messages = evidence.compilations.length > 0 ? aboutTheRun(evidence) : [];
  if (quality.zero) {
    messages.push(
      'is of the Zero VM, which only interprets, though its Java frames are marked "JIT compiled". A top frame has the ' +
        'bytecode index of its last call, and before its first call none that is of use. Such samples are joined by method.',
    );
  }
  const hasCompiledSamples = recording.samples.count > 0 && !quality.interpreterOnly;
  if (hasCompiledSamples && (await lacksDebugNonSafepoints(recording))) {
    messages.push(
      'was made without -XX:+DebugNonSafepoints. Samples in compiled code are then moved to the next call or back edge ' +
        'of a loop, so they show the hot loop but not its hot instructions or inlined methods. ' +
        'Record with -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints.',
    );
  }
  return [...recording.warnings, ...messages.map((message) => ({ message: oneLine(`${recording.name} ${message}`) }))];
}

function aboutTheRun({ recording, quality, run, dumped }: Evidence): string[] {
  const { count, groups } = recording.samples;
  if (run.kind === 'same' || count === 0) return [];
  const sharesMethods = groups.some(({ stack }) =>
    recording.framesOf(stack).some(({ method }) => dumped.compilationsOf(method).length > 0),
  );
  if (!sharesMethods) {
    return ['seems to be of another program: none of its samples is in a method of the dump, so no node gets any.'];
  }
  if (quality.interpreterOnly) {
    return [
      'is of another run, in which no compiled code ran. Its samples show what was hot in the interpreter, not in this code.',
    ];
  }
  const verdict =
    run.kind === 'other'
      ? `is of another run than the dump, since ${run.reason}.`
      : 'may be of another run than the dump, since it has no event about any of its compilations.';
  return [`${verdict} ${COST_OF_ANOTHER_RUN}`];
}

/** False where the recording does not tell. async-profiler turns the flag on by itself. */
async function lacksDebugNonSafepoints(recording: Recording): Promise<boolean> {
  let hasFlags = false;
  for await (const flags of recording.readEvents(['jdk.BooleanFlag'])) {
    const flag = flags.find(({ fields }) => fields.name === 'DebugNonSafepoints');
    if (flag) return flag.fields.value === false;
    // A diagnostic flag is listed only once such flags are unlocked. Every chunk repeats the list.
    if (hasFlags && flags.length > 0) break;
    hasFlags ||= flags.length > 0;
  }
  if (hasFlags) return true;
  for await (const events of recording.readEvents(['jdk.JVMInformation'])) {
    for (const { fields } of events) {
      const text = `${fields.jvmVersion} ${fields.jvmArguments} ${fields.jvmFlags}`;
      return !/\+DebugNonSafepoints|debug|asyncProfiler/.test(text);
    }
  }
  return false;
}
