import type { MapEntry } from '../../back-end.ts';

export interface OopMap {
  /** The offset in the code. */
  readonly offset: number | null;
  readonly entries: readonly MapEntry[];
}

const DERIVED = 'Derived_oop_';

/** Reads `OopMap {rbp=Oop [8]=NarrowOop rbx=Derived_oop_rbp off=44/0x2c}`. Saved registers are no references. */
export function parseOopMap(text: string): OopMap {
  const entries: MapEntry[] = [];
  let offset: number | null = null;
  for (const word of text.split(/[\s{}]+/)) {
    const [location, value = ''] = word.split('=');
    if (value === 'Oop') entries.push({ location, kind: 'oop', base: null });
    else if (value === 'NarrowOop') entries.push({ location, kind: 'narrow', base: null });
    else if (value.startsWith(DERIVED)) entries.push({ location, kind: 'derived', base: value.slice(DERIVED.length) });
    else if (location === 'off' && /^\d/.test(value)) offset = Number.parseInt(value, 10);
  }
  return { offset, entries };
}
