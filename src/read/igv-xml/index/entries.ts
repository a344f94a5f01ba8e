// Where things are in an XML file. The index updates these as it reads, so they describe the bytes read so far.
import type { ByteRange, IndexedCompilation, IndexedPhase } from '../../format.ts';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Its range is the content of the `graph` element. */
export type GraphEntry = Mutable<IndexedPhase>;

/** A `group` element, which is a compilation or a folder. */
export interface GroupEntry extends Mutable<IndexedCompilation> {
  /** The group's own `properties` element. */
  header?: ByteRange;
  /** It is `open` while the bytes so far end inside it. */
  method?: Mutable<ByteRange> & { open: boolean };
  phases: GraphEntry[];
}
