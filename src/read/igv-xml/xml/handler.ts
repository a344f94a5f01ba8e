import type { PropertyRanges } from './property-ranges.ts';

/** The attributes of a tag. Readers reuse one object, so a handler takes what it needs at once. */
export class Attributes {
  readonly names: string[] = [];
  readonly values: string[] = [];
  count = 0;

  add(name: string, value: string): void {
    this.names[this.count] = name;
    this.values[this.count++] = value;
  }

  get(name: string): string | undefined {
    for (let i = 0; i < this.count; i++) if (this.names[i] === name) return this.values[i];
    return undefined;
  }
}

/** What both readers report to, so that the meaning of the XML is written down once. */
export interface XmlHandler {
  open(tag: string, attributes: Attributes): void;
  close(): void;
  /** A whole `<p name='...'>` element. */
  property(name: string, value: string): void;
  /** Where the properties that come now should go undecoded, in place of `property`. */
  readonly undecoded?: PropertyRanges;
  /** Offers an `edge` element that has only these three attributes. Returns whether the handler took it so. */
  plainEdge?(from: string, to: string, index: number): boolean;
  /** Text that is in no property. */
  strayText(): void;
}
