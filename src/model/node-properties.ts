/** A column that may make its strings only when they are asked for. */
export interface PropertyValues {
  at(index: number): string;
  /** False only if the values from `first` up to `end`, made printable, lack this word of small ASCII letters and digits in any case. */
  mayHave?(first: number, end: number, word: string): boolean;
}

/** The properties of all the nodes of a phase, one after another. Row `r` has those from `starts[r]` up to `starts[r + 1]`. */
export interface PropertyColumns {
  readonly starts: readonly number[];
  /** The distinct names, in the order in which they first occur. */
  readonly names: readonly string[];
  /** For each property, the index of its name in `names`. */
  readonly nameIndexes: ArrayLike<number>;
  readonly values: PropertyValues;
}

/** Makes the columns from a name and a value for each property. */
export function propertyColumnsOf(
  starts: readonly number[],
  names: readonly string[],
  values: PropertyValues,
): PropertyColumns {
  const indexes = new Map<string, number>();
  const nameIndexes = names.map((name) => indexes.get(name) ?? indexes.set(name, indexes.size).size - 1);
  return { starts, names: [...indexes.keys()], nameIndexes, values };
}

/** Analyses ask for a few properties again and again. The bound keeps a phase with very many names small. */
const MOST_REMEMBERED_NAMES = 48;

/** One property by row: its value, or null where the node has none. */
export type PropertyColumn = readonly (string | null)[];

/** Like a column, but a value is undefined until it is asked for. */
type Remembered = (string | null | undefined)[];

interface Property {
  readonly nameIndex: number;
  remembered?: Remembered;
  /** The remembered values, once they are all there. */
  column?: PropertyColumn;
}

/** Looks up the properties of a phase's nodes. */
export class NodeProperties {
  readonly #columns: PropertyColumns;
  readonly #byName = new Map<string, Property>();
  #rememberedNames = 0;

  constructor(columns: PropertyColumns) {
    this.#columns = columns;
    columns.names.forEach((name, nameIndex) =>
      this.#byName.set(name, { nameIndex, remembered: undefined, column: undefined }),
    );
  }

  get names(): readonly string[] {
    return this.#columns.names;
  }

  get(row: number, name: string): string | undefined {
    const property = this.#byName.get(name);
    if (property === undefined) return undefined;
    const remembered = property.remembered ?? this.#startRemembering(property);
    if (remembered === undefined) return this.#find(row, property.nameIndex) ?? undefined;
    let value = remembered[row];
    if (value === undefined) remembered[row] = value = this.#find(row, property.nameIndex);
    return value ?? undefined;
  }

  /** A column for each of some properties, which are all decoded in one pass. */
  columnsOf(wanted: readonly string[]): PropertyColumn[] {
    const unfilled = new Array<Remembered | undefined>(this.#columns.names.length).fill(undefined);
    const columns = wanted.map((name) => {
      const property = this.#byName.get(name);
      if (property?.column) return property.column;
      const column = new Array<string | null>(this.#columns.starts.length - 1).fill(null);
      if (!property) return column;
      unfilled[property.nameIndex] = column;
      if (property.remembered ?? this.#startRemembering(property)) property.remembered = property.column = column;
      return column;
    });
    if (unfilled.some(Boolean)) this.#fill(unfilled);
    return columns;
  }

  forEach(row: number, visit: (name: string, value: string) => void): void {
    const { starts, names, nameIndexes, values } = this.#columns;
    for (let at = starts[row]; at < starts[row + 1]; at++) visit(names[nameIndexes[at]], values.at(at));
  }

  /** Whether one of a node's values passes a test that needs `word` to be in it, which spares decoding most others. */
  some(row: number, word: string, test: (value: string) => boolean): boolean {
    const { starts, values } = this.#columns;
    if (values.mayHave?.(starts[row], starts[row + 1], word) === false) return false;
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      if (values.mayHave?.(at, at + 1, word) !== false && test(values.at(at))) return true;
    }
    return false;
  }

  /** `byNameIndex` has the columns to fill. Of a name that a node has twice, the later value counts. */
  #fill(byNameIndex: readonly (Remembered | undefined)[]): void {
    const { starts, nameIndexes, values } = this.#columns;
    for (let row = 0; row + 1 < starts.length; row++) {
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const column = byNameIndex[nameIndexes[at]];
        if (column) column[row] = values.at(at);
      }
    }
  }

  #startRemembering(property: Property): Remembered | undefined {
    if (this.#rememberedNames === MOST_REMEMBERED_NAMES) return undefined;
    this.#rememberedNames++;
    return (property.remembered = new Array<string | null | undefined>(this.#columns.starts.length - 1));
  }

  /** Of a name that a node has twice, the later value counts. */
  #find(row: number, nameIndex: number): string | null {
    const { starts, nameIndexes, values } = this.#columns;
    for (let at = starts[row + 1] - 1, first = starts[row]; at >= first; at--) {
      if (nameIndexes[at] === nameIndex) return values.at(at);
    }
    return null;
  }
}
