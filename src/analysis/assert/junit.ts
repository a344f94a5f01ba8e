import XMLBuilder from 'fast-xml-builder';
import { oneLine, printable } from '../../model/text.ts';

/** One rule in one compilation, or a rule that selects nothing. */
export interface TestCase {
  /** The method. */
  readonly group: string;
  readonly name: string;
  /** A `failure` broke its rule, and an `error` could not be run. The first line says it in short. */
  readonly fault?: { readonly kind: 'failure' | 'error'; readonly lines: readonly string[] };
}

/** The report that CI servers read. */
export function junitXml(cases: readonly TestCase[]): string {
  const amountOf = (kind: string): number => cases.filter(({ fault }) => fault?.kind === kind).length;
  const totals = { '@_tests': cases.length, '@_failures': amountOf('failure'), '@_errors': amountOf('error') };
  const testcase = cases.map(({ group, name, fault }) => ({
    '@_classname': oneLine(group),
    '@_name': oneLine(name),
    ...(fault && {
      [fault.kind]: { '@_message': oneLine(fault.lines[0]), '#text': printable(fault.lines.join('\n')) },
    }),
  }));
  const options = { ignoreAttributes: false, format: true, suppressEmptyNode: true, suppressBooleanAttributes: false };
  return new XMLBuilder(options).build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    testsuites: { ...totals, testsuite: { '@_name': 'idealscope', ...totals, testcase } },
  });
}
