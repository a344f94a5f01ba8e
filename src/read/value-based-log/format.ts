import type { RecordingFormat } from '../format.ts';
import { ENTRY } from './entry.ts';

/** The text that `-XX:DiagnoseSyncOnValueBasedClasses=2` logs, alone or among a program's other output. */
export const valueBasedLog: RecordingFormat = {
  kind: 'recording',
  match: (head) => (ENTRY.test(new TextDecoder().decode(head)) ? 'likely' : 'no'),
  read: async (name, sources) => (await import('./read-log.ts')).readValueBasedLog(name, sources),
};
