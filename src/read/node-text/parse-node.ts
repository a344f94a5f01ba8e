import { REQUIRED_INPUTS_PROPERTY } from '../../model/node-text.ts';
import type { NodeId } from '../../model/phase.ts';
import { NODE_HEAD } from './lines.ts';
import type { NodeLine } from './unwrap.ts';

export interface TextNode {
  /** Its `idx`, which is the only identity that the text gives. */
  readonly id: NodeId;
  /** With the precedence edges at the end, as in the XML. */
  readonly inputs: readonly (NodeId | null)[];
  /** Undefined if the line ends before its list of users does, so that its inputs may be cut too. */
  readonly users: readonly NodeId[] | undefined;
  readonly properties: Map<string, string>;
}

/** A node, a gap, or the mark before the precedence edges. Brackets and the words between inputs say nothing more. */
const EDGE_TOKEN = /\s*(?:(o?\d+)\b|(_|NotANode)|(\|)|[()]|returns|exception)/y;

/** The columns of `dump_bfs` with `B`: block, head, dominator and depth. Then, with `@`, the node before matching. */
const BFS_COLUMNS = /(?:\bB(\d+)(?:\s+(?:\d+|_)){3})?\s+(?:o(\d+)|_)?\s*$/;
/** A listing by block has each node's register before it. */
const REGISTER_COLUMN = /([A-Za-z]\w*(?: ?\+ ?#?\d+)?)\s*$/;

export function parseNode({ text, block }: NodeLine): TextNode | undefined {
  const head = NODE_HEAD.exec(text);
  if (!head) return undefined;
  const [whole, id, opcode] = head;
  const { nodes: inputs, required, end } = readEdges(text, head.index + whole.length);
  const opening = /^\s*\[\s*\[/.exec(text.slice(end));
  const users = opening && readEdges(text, end + opening[0].length);
  const closing = users && /^\s*\]\s*\]/.exec(text.slice(users.end));

  const properties = new Map([
    ['name', opcode],
    ['idx', id],
  ]);
  if (closing) addDetails(properties, text.slice(users.end + closing[0].length));
  if (required < inputs.length || inputs.at(-1) === null) properties.set(REQUIRED_INPUTS_PROPERTY, String(required));
  addColumns(properties, text.slice(Math.max(0, head.index - 100), head.index), block);
  return { id, inputs, users: closing ? users.nodes.filter((user) => user !== null) : undefined, properties };
}

function readEdges(text: string, start: number): { nodes: (NodeId | null)[]; required: number; end: number } {
  const nodes: (NodeId | null)[] = [];
  let required: number | undefined;
  let end = (EDGE_TOKEN.lastIndex = start);
  for (let token; (token = EDGE_TOKEN.exec(text)); end = EDGE_TOKEN.lastIndex) {
    if (token[1] || token[2]) nodes.push(token[1] ?? null);
    else if (token[3]) required ??= nodes.length;
  }
  return { nodes, required: required ?? nodes.length, end };
}

/** What follows the users: a serial number for a node with no edges, `dump_spec`, ancestors, and a Java position. */
function addDetails(properties: Map<string, string>, tail: string): void {
  const [beforePosition, position] = splitAt(tail, '!jvms:');
  const [details, ancestors] = splitAt(beforePosition, '!orig=');
  properties.set('dump_spec', details.replace(/^\[\d+\]\s*/, ''));
  if (position) properties.set('jvms', position);
  if (ancestors) properties.set('debug_orig', ancestors);
}

function splitAt(text: string, mark: string): [before: string, after: string] {
  const at = text.lastIndexOf(mark);
  return at < 0 ? [text.trim(), ''] : [text.slice(0, at).trim(), text.slice(at + mark.length).trim()];
}

function addColumns(properties: Map<string, string>, columns: string, listedBlock: number | undefined): void {
  const [, block = listedBlock, oldIdx] = BFS_COLUMNS.exec(columns) ?? [];
  if (block !== undefined) properties.set('block', String(block));
  if (oldIdx !== undefined) properties.set('old_node_idx', oldIdx);
  const register = listedBlock === undefined ? undefined : REGISTER_COLUMN.exec(columns)?.[1];
  if (register) properties.set('reg', register);
}
