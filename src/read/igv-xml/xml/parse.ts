import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { enforce, LIMITS } from '../../limits.ts';
import { Attributes, type XmlHandler } from './handler.ts';
import { expandEntities, valueOf, withLineFeeds } from './text.ts';

export interface XmlElement {
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly XmlElement[];
  /** Its own text and CDATA, with entities expanded, untrimmed. */
  readonly text: string;
}

/** An item of fast-xml-parser's ordered form: one key names the tag, `#text` or `#cdata`; `:@` has the attributes. */
type Item = Record<string, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  cdataPropName: '#cdata',
  ignorePiTags: true,
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  // Above our own limit, so that ours is the one that is reported.
  maxNestedTags: 2 * LIMITS.nesting.most,
});

/**
 * The general reader. Gives the fragment as the children of one element, or undefined if it is not well-formed.
 * With `unclosed`, elements may lack their end tags.
 */
export function parseXml(fragment: string, { unclosed }: { unclosed: boolean }): XmlElement | undefined {
  const text = `<fragment>${withLineFeeds(fragment)}${unclosed ? '' : '</fragment>'}`;
  let items: Item[];
  try {
    if (!unclosed && XMLValidator.validate(text) !== true) return undefined;
    items = parser.parse(text) as Item[];
  } catch {
    return undefined;
  }
  return elementOf('fragment', items[0], 0);
}

function elementOf(tag: string, item: Item, depth: number): XmlElement {
  enforce('nesting', depth);
  const children: XmlElement[] = [];
  let text = '';
  for (const child of item[tag] as Item[]) {
    const key = Object.keys(child).find((name) => name !== ':@');
    if (key === '#text') text += expandEntities(child[key] as string);
    else if (key === '#cdata') text += (child[key] as Item[]).map((part) => part['#text']).join('');
    else if (key !== undefined) children.push(elementOf(key, child, depth + 1));
  }
  enforce('value', text.trim().length);
  const given = Object.entries((item[':@'] ?? {}) as Record<string, string>);
  const attributes = new Map(given.map(([name, value]) => [name.slice(1), valueOf(expandEntities(value))]));
  return { tag, attributes, children, text };
}

/** Reports an element's content just as the scanner would have. */
export function replay(parent: XmlElement, handler: XmlHandler): void {
  if (valueOf(parent.text) !== '') handler.strayText();
  for (const element of parent.children) {
    const name = element.attributes.get('name');
    if (element.tag === 'p' && name !== undefined && element.children.length === 0) {
      handler.property(name, valueOf(element.text));
      continue;
    }
    const attributes = new Attributes();
    element.attributes.forEach((value, key) => attributes.add(key, value));
    handler.open(element.tag, attributes);
    replay(element, handler);
    handler.close();
  }
}
