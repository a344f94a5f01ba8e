import type { DumpIndex, GraphFormat } from './format.ts';

/** All that a finished index found, as plain data. Only a format with `hasPlainEntries` has one. */
export type SavedIndex = Pick<DumpIndex, 'compilations' | 'faults' | 'openEnd' | 'offset'>;

export function saveIndex({ compilations, faults, openEnd, offset }: DumpIndex): SavedIndex {
  return { compilations, faults, openEnd, offset };
}

/** An index that decodes what the saved one found. It takes in no further bytes. */
export async function restoreIndex(format: GraphFormat, saved: SavedIndex): Promise<DumpIndex> {
  const decoder = await format.createIndex();
  return {
    ...saved,
    consume() {},
    readPhase: (...args) => decoder.readPhase(...args),
    readProperties: (...args) => decoder.readProperties(...args),
    readMethod: (...args) => decoder.readMethod(...args),
  };
}
