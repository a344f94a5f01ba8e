import { enforce } from '../../limits.ts';
import { after, GREATER } from './bytes.ts';
import type { XmlHandler } from './handler.ts';
import { scanXml } from './scan.ts';
import { decodeBytes } from './text.ts';

interface Fragment<Handler> {
  readonly handler: Handler;
  /** Where in the bytes the XML is not well-formed. The handler then has what precedes that place. */
  readonly damagedAt?: number;
}

/** Reads a run of elements with the scanner, or else with fast-xml-parser. A `cut` run may end anywhere. */
export async function readFragment<Handler extends XmlHandler>(
  bytes: Uint8Array,
  createHandler: () => Handler,
  cut = false,
): Promise<Fragment<Handler>> {
  const scanned = createHandler();
  const stop = scanXml(bytes, scanned);
  if (stop === undefined || (cut && isLastToken(bytes, stop))) return { handler: scanned };

  enforce('irregular', bytes.length);
  const { parseXml, replay } = await import('./parse.ts');
  const text = decodeBytes(bytes);
  const root = parseXml(cut ? upToLastEndTag(text) : text, { unclosed: cut });
  if (!root) return { handler: scanned, damagedAt: stop };
  const parsed = createHandler();
  replay(root, parsed);
  return { handler: parsed };
}

/** Whether no element ends after this place, so that the scanner has missed nothing. */
function isLastToken(bytes: Uint8Array, at: number): boolean {
  const endTag = after(bytes, at, '</');
  return after(bytes, at, '/>') < 0 && (endTag < 0 || !bytes.includes(GREATER, endTag));
}

function upToLastEndTag(text: string): string {
  const uncommented = text.replace(/<!--.*?(-->|$)/gs, '');
  const whole = uncommented.slice(0, uncommented.lastIndexOf('>') + 1);
  const start = Math.max(whole.lastIndexOf('</'), whole.lastIndexOf('/>'));
  return start < 0 ? '' : whole.slice(0, whole.indexOf('>', start) + 1);
}
