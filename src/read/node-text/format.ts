// What C2's Node::dump prints, one node a line, as it stands in a JVM's output, a log, a review or a comment.
import type { GraphFormat, Match } from '../format.ts';
import { cleanText, NODE_HEAD } from './lines.ts';

const NODE_LINE = new RegExp(`${NODE_HEAD.source}[^=[]{0,20000}\\[\\s*\\[`);

export const nodeText: GraphFormat = {
  kind: 'graphs',
  compiler: 'c2',
  methodOption: '-XX:CompileCommand',
  match,
  embedded: { absence: 'it has no node line such as "23  AddI  === _ 10 11  [[ 24 ]]"' },
  createIndex: async () => new (await import('./indexer.ts')).NodeTextIndex(),
};

function match(head: Uint8Array): Match {
  const text = new TextDecoder().decode(head);
  return text.includes('===') && NODE_LINE.test(cleanText(text)) ? 'certain' : 'no';
}
