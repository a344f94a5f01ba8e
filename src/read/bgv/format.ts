// The binary graphs that Graal writes, for the JVM, Truffle and Native Image alike.
import { rawText } from '../bytes.ts';
import type { GraphFormat } from '../format.ts';

const COMPILER = 'graal';
const MAGIC = 'BIGV';

export const bgv: GraphFormat = {
  kind: 'graphs',
  compiler: COMPILER,
  methodOption: '-Djdk.graal.MethodFilter',
  match: (head) => (rawText(head.subarray(0, MAGIC.length)) === MAGIC ? 'certain' : 'no'),
  createIndex: async () => new (await import('./bgv-index.ts')).BgvIndex(COMPILER),
  live: {
    senders: 'Graal',
    defaultPort: 4445,
    portOption: '-Djdk.graal.PrintGraphPort',
    maxPort: 65535,
    extension: 'bgv',
    mayStartWith: (head) => MAGIC.startsWith(rawText(head.subarray(0, MAGIC.length))),
  },
};
