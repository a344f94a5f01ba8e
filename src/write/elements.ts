// The model's parts as HotSpot's printer lays them out: one tag a line, single quotes, a value on the next line.
import type { Method } from '../model/dump.ts';
import type { Block, Edge, NodeId, Phase, Properties, SavedTab } from '../model/phase.ts';
import { escapeAttribute, escapeListing, escapeValue } from './escape.ts';

function attributes(pairs: Iterable<readonly [string, string]>): string {
  return Array.from(pairs, ([name, value]) => ` ${name}='${escapeAttribute(value)}'`).join('');
}

function fitsAttribute([name, value]: readonly [string, string]): boolean {
  return /^[a-z]\w*$/i.test(name) && name !== 'name' && value !== '';
}

function property(name: string, value: string): string {
  return `<p name='${escapeAttribute(name)}'>\n${escapeValue(value)}</p>\n`;
}

/** An empty element for each value, such as `<node id='1'/>`. */
function references(tag: string, attribute: string, values: readonly string[]): string {
  return values.map((value) => `<${tag} ${attribute}='${escapeAttribute(value)}'/>\n`).join('');
}

function nodeReferences(ids: readonly NodeId[]): string {
  return references('node', 'id', ids);
}

export function propertiesElement(properties: Properties): string {
  return `<properties>\n${Array.from(properties, ([name, value]) => property(name, value)).join('')}</properties>\n`;
}

export function* methodElement(root: Method): Iterable<string> {
  const pending: (Method | string)[] = [root];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === 'string') {
      yield next;
      continue;
    }
    const { name, shortName, bci, bytecodes, inlined } = next;
    yield `<method${attributes(Object.entries({ name, shortName, bci: String(bci) }))}>\n`;
    if (bytecodes) yield `<bytecodes>\n<![CDATA[\n${escapeListing(bytecodes)}\n]]>\n</bytecodes>\n`;
    // HotSpot writes `inlined`, but IGV reads only `inline`.
    if (inlined.length > 0) yield '<inline>\n';
    pending.push(inlined.length > 0 ? '</inline>\n</method>\n' : '</method>\n');
    for (const callee of inlined.toReversed()) pending.push(callee);
  }
}

export function* graphElement(phase: Phase, tabs: readonly SavedTab[]): Iterable<string> {
  yield `<graph name='${escapeAttribute(phase.name)}'${phase.incomplete ? " incomplete='true'" : ''}>\n`;
  if (phase.ownProperties.size > 0) yield propertiesElement(phase.ownProperties);
  yield* nodesElement(phase);
  yield* list('edges', [...phase.edges, ...phase.danglingEdges], edgeElement);
  if (phase.blocks.length > 0) yield* list('controlFlow', phase.blocks, blockElement);
  if (phase.liveRanges.length > 0) {
    yield* list('liveRanges', phase.liveRanges, ({ id, properties }) => {
      return `<lrg id='${escapeAttribute(id)}'>\n${propertiesElement(properties)}</lrg>\n`;
    });
  }
  if (tabs.length > 0) yield* list('graphStates', tabs, stateElement);
  yield '</graph>\n';
}

function* list<Item>(tag: string, items: readonly Item[], element: (item: Item) => string): Iterable<string> {
  yield `<${tag}>\n`;
  for (const item of items) yield element(item);
  yield `</${tag}>\n`;
}

function nodesElement(phase: Phase): Iterable<string> {
  return list('nodes', phase.rows, (row) => {
    let properties = '';
    phase.forEachProperty(row, (name, value) => (properties += property(name, value)));
    return `<node id='${escapeAttribute(phase.ids[row])}'>\n<properties>\n${properties}</properties>\n</node>\n`;
  });
}

function edgeElement(edge: Edge): string {
  const more = edge.attributes ? attributes([...edge.attributes].filter(fitsAttribute)) : '';
  return `<edge from='${escapeAttribute(edge.from)}' to='${escapeAttribute(edge.to)}' index='${edge.index}'${more}/>\n`;
}

function blockElement({ name, successors, nodes, liveOut, properties }: Block): string {
  // HotSpot writes a block's properties as attributes.
  const inTag = [...properties].every(fitsAttribute);
  return [
    `<block${attributes([['name', name], ...(inTag ? properties : [])])}>\n`,
    inTag ? '' : propertiesElement(properties),
    `<successors>\n${references('successor', 'name', successors)}</successors>\n`,
    `<nodes>\n${nodeReferences(nodes)}</nodes>\n`,
    liveOut.length > 0 ? `<liveOut>\n${references('lrg', 'id', liveOut)}</liveOut>\n` : '',
    '</block>\n',
  ].join('');
}

function stateElement({ difference, visibleNodes }: SavedTab): string {
  const visible = `<visibleNodes all='${visibleNodes === null}'>\n${nodeReferences(visibleNodes ?? [])}</visibleNodes>`;
  return `<state>\n<difference value='${difference}'/>\n${visible}\n</state>\n`;
}
