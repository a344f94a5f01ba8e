import * as v from 'valibot';

/** Each stored form is JSON with a `version`. A form that changes gets a new version and a migration here. */
const STORED_VERSION = 1;

export function toStored(value: object): string {
  return JSON.stringify({ version: STORED_VERSION, ...value });
}

/** The value, or why the text cannot be used. */
export function fromStored<T>(text: string, schema: v.GenericSchema<unknown, T>): { value: T } | { fault: string } {
  try {
    const parsed = JSON.parse(text) as { version?: unknown };
    if (parsed.version === STORED_VERSION) return { value: v.parse(schema, parsed) };
    if (Number(parsed.version) > STORED_VERSION) return { fault: 'are from a newer idealscope' };
  } catch {
    // Reported below, as any other damage is.
  }
  return { fault: 'are damaged' };
}
