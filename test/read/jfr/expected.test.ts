import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { RecordedEvent, RecordedMethod, Recording, StackFrame } from '../../../src/model/recording.ts';
import { sample } from '../../dumps.ts';
import { bytesOf, eventsOf, readBytes } from './recordings.ts';

const nameOf = (method?: RecordedMethod) => `${method?.className}.${method?.name}`;
const placeOf = (frame: StackFrame) => `${nameOf(frame.method)}@${frame.bci}`;
const pathOf = (frames: StackFrame[]) =>
  frames
    .slice(0, frames.findIndex(({ type }) => type !== 'Inlined') + 1)
    .map(placeOf)
    .join(' ');

function tally(entries: (readonly [key: string | null | undefined, count?: number])[], most = Infinity) {
  const counts = new Map<string, number>();
  for (const [key, count = 1] of entries) counts.set(String(key), (counts.get(String(key)) ?? 0) + count);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, most));
}

/** The figures that `jdk.jfr.consumer` gave for expected.json. */
async function figuresOf(recording: Recording): Promise<Record<string, unknown>> {
  const of = (type: string) => eventsOf(recording, `jdk.${type}`);
  const stackOf = (event: RecordedEvent) => recording.framesOf(event.stack);
  const groups = recording.samples.groups.map((group) => ({ ...group, frames: recording.framesOf(group.stack) }));
  const top = (key: (frames: StackFrame[]) => string) =>
    tally(
      groups.map(({ frames, count }) => [key(frames), count]),
      20,
    );
  const phases: Record<string, { events: number; upToLevel2: number; last: unknown }> = {};
  for (const { fields } of await of('CompilerPhase')) {
    const entry = (phases[String(fields.compileId)] ??= { events: 0, upToLevel2: 0, last: null });
    entry.events++;
    if (Number(fields.phaseLevel) <= 2) entry.upToLevel2++;
    entry.last = fields.phase;
  }
  const durations = await of('Duration');
  return {
    events: Object.fromEntries(recording.eventCounts),
    finished: recording.warnings.length === 0,
    samples: recording.samples.count,
    samplesWithoutStack: groups.reduce((sum, { frames, count }) => sum + (frames.length ? 0 : count), 0),
    sampledThreads: tally(groups.map(({ thread, count }) => [thread?.name, count])),
    frameTypes: tally(groups.flatMap(({ frames, count }) => frames.map(({ type }) => [type, count] as const))),
    topFrames: top((frames) => placeOf(frames[0])),
    topMethods: top((frames) => nameOf(frames[0].method)),
    topPaths: top(pathOf),
    nativeTopFrames: tally((await of('NativeMethodSample')).map((event) => [placeOf(stackOf(event)[0])])),
    allocations: tally(
      (await of('ObjectAllocationSample'))
        .filter((event) => stackOf(event).length > 0)
        .map((event) => [`${event.fields.objectClass} | ${placeOf(stackOf(event)[0])}`]),
      20,
    ),
    valueBased: tally(
      (await of('SyncOnValueBasedClass')).map((event) => {
        const thread = `${event.thread?.name}${event.thread?.virtual ? ' (virtual)' : ''}`;
        return [[event.fields.valueBasedClass, thread, pathOf(stackOf(event)), stackOf(event)[0].type].join(' | ')];
      }),
    ),
    compilations: (await of('Compilation')).map(({ fields }) => ({
      compileId: fields.compileId,
      method: fields.method,
      level: fields.compileLevel,
      osr: fields.isOsr,
      succeeded: fields.succeded,
      codeSize: fields.codeSize,
    })),
    compilationFailures: (await of('CompilationFailure')).map(({ fields }) => ({
      compileId: fields.compileId,
      message: fields.failureMessage,
    })),
    deoptimizations: (await of('Deoptimization')).map(({ fields, methods }) => ({
      compileId: fields.compileId,
      at: `${nameOf(methods.method)}@${fields.bci}`,
      line: fields.lineNumber,
      instruction: fields.instruction,
      reason: fields.reason,
      action: fields.action,
    })),
    notInlined: [
      ...new Set(
        (await of('CompilerInlining'))
          .filter(({ fields }) => !fields.succeeded)
          .map(({ fields }) => {
            const { type, name } = fields.callee as Record<string, string>;
            return `${fields.compileId} ${fields.caller}@${fields.bci} ${type}.${name}: ${fields.message}`;
          }),
      ),
    ].sort(),
    compilerPhases: phases,
    internal: {
      instants: (await of('Instant')).length,
      durations: durations.length,
      durationNanos: durations.reduce((sum, { duration }) => sum + duration, 0),
      values: (await of('Value')).map(({ fields }) => fields.value),
      texts: (await of('Text')).map(({ fields }) => fields.text),
    },
  };
}

/** These keys of expected.json describe the file's layout, which the model does not keep. */
const LAYOUT = ['version', 'chunks', 'truncatedStacks', 'bytesAfterLastFlush'];

const extra = process.env.IDEALSCOPE_RECORDINGS;

describe.each([sample('recordings'), ...(extra ? [extra] : [])])('%s', (folder) => {
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Record<string, object>;

  test.each(Object.keys(expected))("%s agrees with the JDK's reader", async (name) => {
    const path = join(folder, name);
    const figures = await figuresOf(await readBytes(existsSync(path) ? readFileSync(path) : bytesOf(name)));
    const wanted = Object.entries(expected[name]).filter(([key]) => !LAYOUT.includes(key));
    expect(Object.fromEntries(wanted.map(([key]) => [key, figures[key]]))).toEqual(Object.fromEntries(wanted));
  });
});
