import {
  EMPTY_STACK,
  type FieldValue,
  type RecordedEvent,
  type RecordedMethod,
  type RecordedThread,
} from '../../model/recording.ts';
import type { Constants } from './constants.ts';
import type { Cursor } from './cursor.ts';
import type { JfrType } from './metadata.ts';

export const THREAD_FIELDS = ['sampledThread', 'eventThread'];

/** Decodes the event whose fields begin at the cursor. */
export function readEvent(cursor: Cursor, type: JfrType, constants: Constants): RecordedEvent {
  const { values } = constants;
  let ticks = 0;
  let durationTicks = 0;
  let thread: RecordedThread | null = null;
  let stack = EMPTY_STACK;
  const fields: [string, FieldValue][] = [];
  const methods: [string, RecordedMethod][] = [];
  for (const field of type.fields) {
    const isKey = field.pooled && !field.array;
    if (field.name === 'startTime') ticks = cursor.long();
    else if (field.name === 'duration') durationTicks = cursor.long();
    else if (isKey && field.name === 'stackTrace') stack = constants.stacks(field.type)(cursor.key());
    else if (isKey && !thread && THREAD_FIELDS.includes(field.name))
      thread = constants.threads(field.type)(cursor.key());
    else {
      if (isKey && field.type.name === 'jdk.types.Method') {
        methods.push([field.name, constants.methods(field.type)(cursor.copyAt(cursor.at).key()).method]);
      }
      fields.push([field.name, values.field(cursor, field)]);
    }
  }
  const start = values.time(ticks);
  const duration = values.time(ticks + durationTicks) - start;
  return {
    type: type.name,
    start,
    duration,
    thread,
    stack,
    fields: Object.fromEntries(fields),
    methods: Object.fromEntries(methods),
  };
}
