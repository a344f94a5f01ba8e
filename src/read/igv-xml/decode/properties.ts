import type { Properties } from '../../../model/phase.ts';
import { readFragment } from '../xml/fragment.ts';
import type { XmlHandler } from '../xml/handler.ts';

class PropertyList implements XmlHandler {
  readonly properties = new Map<string, string>();
  damaged = false;

  open(tag: string): void {
    this.damaged ||= tag !== 'properties';
  }

  close(): void {}

  property(name: string, value: string): void {
    this.properties.set(name, value);
  }

  strayText(): void {
    this.damaged = true;
  }
}

/** Reads one `properties` element, or as much of it as is sound. */
export async function decodeProperties(bytes: Uint8Array): Promise<{ properties: Properties; damaged: boolean }> {
  const { handler, damagedAt } = await readFragment(bytes, () => new PropertyList());
  return { properties: handler.properties, damaged: handler.damaged || damagedAt !== undefined };
}
