import { NODE_TEXT_PROPERTY, STUB_PROPERTY, UNLISTED_USERS_PROPERTY } from '../../model/node-text.ts';
import { buildPhase, type Edge, type NodeId, type Phase, type PlainNode } from '../../model/phase.ts';
import { count, oneLine } from '../../model/text.ts';
import { enforce } from '../limits.ts';
import { cleanText } from './lines.ts';
import { parseNode, type TextNode } from './parse-node.ts';
import { nodeLinesOf } from './unwrap.ts';

type Nodes = ReadonlyMap<NodeId, TextNode>;

/** A warning spells out this many of the disagreements in a phase. */
const MOST_EXAMPLES = 3;

/** Makes a phase of the node lines in a text. `place` starts each warning. */
export function decodePhase(text: string, name: string, place: string): Phase {
  const nodes = new Map<NodeId, TextNode>();
  const ambiguous: TextNode[] = [];
  for (const line of nodeLinesOf(cleanText(text))) {
    const node = parseNode(line);
    if (node && (node.users || !nodes.has(node.id))) nodes.set(node.id, node);
    if (node && line.alternative && contentOf(node) !== contentOf(parseNode({ ...line, text: line.alternative })))
      ambiguous.push(node);
  }
  const edges = [...nodes.values()].flatMap(({ id, inputs }) =>
    inputs.flatMap((from, index): Edge[] => (from === null ? [] : [{ from, to: id, index }])),
  );
  enforce('inputs', edges.length);
  const stubs = new Set(edges.map(({ from }) => from).filter((id) => !nodes.has(id)));
  // The JVM prints what Root reaches through inputs. Any other user in such a whole graph is dead.
  const isWhole = stubs.size === 0 && [...nodes.values()].some(({ properties }) => properties.get('name') === 'Root');
  if (isWhole) noteUnlistedUsers(nodes);
  const userEdges = isWhole ? [] : edgesToMissingUsers(nodes);
  for (const { to } of userEdges) stubs.add(to);
  enforce('nodes', nodes.size + stubs.size);

  const faults = [
    describeStubs(stubs.size),
    describeCutLines(nodes),
    describeAmbiguous(ambiguous),
    describeDisagreements(nodes),
  ];
  return buildPhase([...nodes.values(), ...[...stubs].map(stubOf)], {
    name,
    edges: [...edges, ...userEdges],
    properties: new Map([[NODE_TEXT_PROPERTY, 'true']]),
    incomplete: [...nodes.values()].some(({ users }) => !users),
    warnings: faults.flatMap((fault) => (fault ? { message: oneLine(`${place} ${fault}.`) } : [])),
  });
}

function stubOf(id: NodeId): PlainNode {
  return { id, properties: Object.entries({ name: '?', idx: id, [STUB_PROPERTY]: 'true' }) };
}

function noteUnlistedUsers(nodes: Nodes): void {
  for (const { users = [], properties } of nodes.values()) {
    const unlisted = users.filter((user) => !nodes.has(user));
    if (unlisted.length > 0) properties.set(UNLISTED_USERS_PROPERTY, unlisted.join(' '));
  }
}

/** The text does not tell at which input a stub uses a node, so its edges are numbered in the order of the nodes. */
function edgesToMissingUsers(nodes: Nodes): Edge[] {
  const counts = new Map<NodeId, number>();
  return [...nodes.values()].flatMap(({ id, users = [] }) =>
    [...new Set(users)]
      .filter((user) => !nodes.has(user))
      .map((user) => {
        const index = counts.get(user) ?? 0;
        counts.set(user, index + 1);
        return { from: id, to: user, index };
      }),
  );
}

function describeStubs(stubs: number): string | undefined {
  if (stubs === 0) return undefined;
  return `is a fragment with ${count(stubs, 'stub')} for nodes that it only names; what lies beyond them is unknown`;
}

function describeCutLines(nodes: Nodes): string | undefined {
  const cut = [...nodes.values()].filter(({ users }) => !users);
  if (cut.length === 0) return undefined;
  return `has ${count(cut.length, 'line')} with no whole list of users, such as that of ${labelOf(cut[0])}; inputs there may be missing or wrong`;
}

/** All that a line says, whatever the width of its gaps. */
function contentOf(node: TextNode | undefined): string {
  return JSON.stringify([node?.inputs, node?.users, [...(node?.properties ?? [])]]).replace(/ +/g, ' ');
}

function describeAmbiguous(nodes: readonly TextNode[]): string | undefined {
  if (nodes.length === 0) return undefined;
  const examples = nodes.slice(0, MOST_EXAMPLES).map(labelOf).join(', ');
  return `has ${count(nodes.length, 'line')} that may be wrapped and can be joined in two ways; check ${examples}`;
}

/** Each edge is printed at both of its ends. They differ in a broken graph, and in lines from different moments. */
function describeDisagreements(nodes: Nodes): string | undefined {
  const whole = new Map([...nodes].filter(([, { users }]) => users));
  const byInputs = new Set([...whole.values()].flatMap(({ id, inputs }) => inputs.map((input) => `${input} ${id}`)));
  const byUsers = new Set([...whole.values()].flatMap(({ id, users = [] }) => users.map((user) => `${id} ${user}`)));
  const found: string[] = [];
  for (const edge of new Set([...byInputs, ...byUsers])) {
    if (byInputs.has(edge) && byUsers.has(edge)) continue;
    const [input, user] = edge.split(' ').map((id) => whole.get(id));
    // C2 keeps no list of users for top, whose opcode is plain Con.
    if (!input || !user || input.properties.get('name') === 'Con') continue;
    found.push(
      byInputs.has(edge)
        ? `${labelOf(user)} has the input ${labelOf(input)}, which does not list it as a user`
        : `${labelOf(input)} lists the user ${labelOf(user)}, which does not have it as an input`,
    );
  }
  if (found.length === 0) return undefined;
  const examples = found.slice(0, MOST_EXAMPLES).join('; ');
  return `has ${count(found.length, 'edge')} on which inputs and users disagree: ${examples}. The inputs are drawn`;
}

function labelOf({ id, properties }: TextNode): string {
  return `${id} ${properties.get('name')}`;
}
