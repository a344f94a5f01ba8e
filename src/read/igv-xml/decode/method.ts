import type { Method } from '../../../model/dump.ts';
import { listingAt } from '../index/listing.ts';
import { nextMarkup, tagAt } from '../index/tags.ts';
import { parseXml, type XmlElement } from '../xml/parse.ts';
import { decodeBytes, withLineFeeds, withoutJavaEscapes } from '../xml/text.ts';

/** Reads a `method` element with those inlined into it, or as much of it as is sound. */
export function decodeMethod(bytes: Uint8Array): { method: Method | null; damaged: boolean } {
  const xml = withEscapedListings(bytes);
  const sound = parseXml(xml, { unclosed: false });
  const root = sound ?? parseXml(xml, { unclosed: true });
  return { method: (root && methodsIn(root)[0]) ?? null, damaged: !sound };
}

/** Turns each listing into ordinary text, which an XML parser can read. */
function withEscapedListings(bytes: Uint8Array): string {
  let xml = '';
  let copied = 0;
  for (let at = 0; at < bytes.length; at = nextMarkup(bytes, at)) {
    const tag = tagAt(bytes, at);
    if (!tag) break;
    const listing = tag.name === 'bytecodes' && !tag.selfClosing ? listingAt(bytes, tag.end) : null;
    at = listing?.next ?? tag.end;
    if (!listing) continue;
    const text = decodeBytes(bytes.subarray(listing.start, listing.end)).replaceAll(']]]]><![CDATA[>', ']]>');
    xml += decodeBytes(bytes.subarray(copied, tag.end)) + text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    copied = listing.next;
  }
  return xml + decodeBytes(bytes.subarray(copied));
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
