import type { Method } from '../../../model/dump.ts';
import { listingAt } from '../index/listing.ts';
import { nextMarkup, tagAt } from '../index/tags.ts';
import { parseXml, type XmlElement } from '../xml/parse.ts';
import { scanXml } from '../xml/scan.ts';
import { decodeBytes, withLineFeeds, withoutJavaEscapes } from '../xml/text.ts';

/** Reads a `method` element with those inlined into it, or as much of it as is sound. */
export function decodeMethod(bytes: Uint8Array): { method: Method | null; damaged: boolean } {
  const parts = splitAtListings(bytes);
  const scanned = scanMethod(parts);
  if (scanned) return { method: scanned, damaged: false };
  // With each listing turned into ordinary text, an XML parser can read it.
  const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const xml = parts.map(({ markup, listing }) => decodeBytes(markup) + escaped(listing)).join('');
  const sound = parseXml(xml, { unclosed: false });
  const root = sound ?? parseXml(xml, { unclosed: true });
  return { method: (root && methodsIn(root)[0]) ?? null, damaged: !sound };
}

/** The bytes up to the end of a `bytecodes` start tag, and the CDATA listing that follows it, if any. */
interface Part {
  readonly markup: Uint8Array;
  readonly listing: string;
}

function splitAtListings(bytes: Uint8Array): Part[] {
  const parts: Part[] = [];
  let copied = 0;
  for (let at = 0; at < bytes.length; at = nextMarkup(bytes, at)) {
    const tag = tagAt(bytes, at);
    if (!tag) break;
    at = tag.end;
    if (tag.name !== 'bytecodes') continue;
    const found = tag.selfClosing ? null : listingAt(bytes, tag.end);
    const text = found ? decodeBytes(bytes.subarray(found.start, found.end)) : '';
    parts.push({ markup: bytes.subarray(copied, tag.end), listing: text.replaceAll(']]]]><![CDATA[>', ']]>') });
    at = copied = found?.next ?? tag.end;
  }
  return [...parts, { markup: bytes.subarray(copied), listing: '' }];
}

/** A summary reads every compilation's method, so the regular form goes through the fast scanner. */
function scanMethod(parts: readonly Part[]): Method | undefined {
  const markup = new Uint8Array(parts.reduce((sum, part) => sum + part.markup.length, 0));
  let length = 0;
  for (const part of parts) {
    markup.set(part.markup, length);
    length += part.markup.length;
  }
  const open: ElementDraft[] = [{ tag: '', attributes: new Map(), children: [], text: '' }];
  let listings = 0;
  const stop = scanXml(markup, {
    open(tag, { names, values, count }) {
      const attributes = new Map(names.slice(0, count).map((name, at) => [name, values[at]]));
      const element = { tag, attributes, children: [], text: tag === 'bytecodes' ? parts[listings++].listing : '' };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    close: () => open.pop(),
    property() {},
    strayText() {},
  });
  return stop === undefined ? methodsIn(open[0])[0] : undefined;
}

interface ElementDraft extends XmlElement {
  readonly children: XmlElement[];
}

function methodsIn(parent: XmlElement): Method[] {
  return parent.children
    .filter(({ tag }) => tag === 'method')
    .map(({ attributes, children }) => ({
      name: attributes.get('name') ?? '',
      shortName: attributes.get('shortName') ?? '',
      bci: /^\d+$/.test(attributes.get('bci') ?? '') ? Number(attributes.get('bci')) : -1,
      bytecodes: listingOf(children.find(({ tag }) => tag === 'bytecodes')?.text ?? ''),
      inlined: children.filter(({ tag }) => tag === 'inlined' || tag === 'inline').flatMap(methodsIn),
    }));
}

function listingOf(text: string): string {
  const listing = withLineFeeds(text).trimEnd();
  // IGV writes the CDATA markers as text, and the comment that each instruction lacks as "null".
  const savedByIgv = /^\s*<!\[CDATA\[(.*)\]\]>$/s.exec(listing)?.[1].replace(/ null$/gm, '');
  return withoutJavaEscapes((savedByIgv ?? listing).replace(/^\s*\n/, '').trimEnd());
}
