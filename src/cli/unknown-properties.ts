import type { Compilation } from '../model/dump.ts';
import { propertiesInTemplate } from '../query/template.ts';
import type { Session } from './session.ts';

/** Warns of each property in a template or a query that is not among those `seen`, and that no node of the `unread` compilations has. */
export async function warnOfUnknownProperties(
  session: Session,
  { text = '', where }: { readonly text?: string; readonly where?: string },
  seen: Iterable<string>,
  unread: readonly Compilation[],
): Promise<void> {
  const names = propertiesInTemplate(text);
  if (where !== undefined) {
    const { parseQuery, propertiesIn } = await import('../query/parse.ts');
    names.push(...propertiesIn(parseQuery(where)));
  }
  if (names.length === 0) return;
  const { unknownPropertyWarnings } = await import('../analysis/unknown-properties.ts');
  for (const warning of await unknownPropertyWarnings(names, seen, unread)) session.warn(warning);
}
