import { Interner } from '../../intern.ts';
import { decodeBytes, expandEntities, valueOf, withLineFeeds } from './text.ts';

/** The value that the bytes of an attribute or a property stand for. */
export function decodeValue(bytes: Uint8Array): string {
  return valueOf(expandEntities(withLineFeeds(decodeBytes(bytes))));
}

const propertyValues = new Interner(15, decodeValue);

/** The value of the property whose text lies between these places. */
export function valueAt(view: DataView, start: number, end: number): string {
  return propertyValues.of(view, start, end);
}
