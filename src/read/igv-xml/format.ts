// The XML that HotSpot writes for the Ideal Graph Visualizer, and that IGV itself saves.
import { rawText } from '../bytes.ts';
import type { GraphFormat, Match } from '../format.ts';
import { HEAD_SIZE } from '../source.ts';
import { XmlIndex } from './index/indexer.ts';

export const igvXml: GraphFormat = {
  kind: 'graphs',
  compiler: 'c2',
  methodOption: '-XX:CompileCommand',
  match,
  explainMismatch,
  hasPlainEntries: true,
  createIndex: async () => new XmlIndex(),
  live: {
    senders: 'JVMs',
    defaultPort: 4444,
    portOption: '-XX:PrintIdealGraphPort',
    maxPort: 32767,
    greeting: 'y',
    extension: 'xml',
    mayStartWith: (head) => !/^[^<]/.test(new TextDecoder().decode(head, { stream: true }).trimStart()),
  },
};

/** The text without comments and declarations, and the name of the element with which it starts. */
function contentOf(head: Uint8Array): { content: string; root: string | undefined } {
  const content = rawText(head)
    .replace(/^\xef\xbb\xbf/, '')
    .replace(/<!--.*?(-->|$)|<\?[^<>]*>?|<!DOCTYPE[^[>]*(\[.*?(\]|$))?\s*>?/gs, '')
    .trimStart();
  return { content, root: /^<([\w:.-]+)[\s/>]/.exec(content)?.[1] };
}

function match(head: Uint8Array): Match {
  const { content, root } = contentOf(head);
  if (root === 'graphDocument') return 'certain';
  if ((root === 'group' || root === 'graph') && /<(properties|nodes|method)\b/.test(content)) return 'certain';
  // A long comment hides the root.
  if (content === '' && head.length >= HEAD_SIZE) return 'certain';
  // The first bytes of a dump may be damaged, or other output may precede them.
  return /<(group|graph)\b[^<]*>\s*<(properties|nodes)>\s*<(p name|node id)=/.test(content) ? 'likely' : 'no';
}

function explainMismatch(head: Uint8Array): string {
  const { content, root } = contentOf(head);
  if ('<graphDocument>'.startsWith(content)) return 'it ends before its first tag does';
  return root ? `it is XML whose root is <${root.slice(0, 60)}>, not <graphDocument>` : 'it is not XML';
}
