import { FRAME_TYPES } from '../../../src/analysis/profile/frames.ts';

/** How frames of one type look. The sign tells them apart without their colour. */
export interface FrameLook {
  readonly color: string;
  readonly sign: string;
}

// The colours are light in both themes, and always carry dark text.
const KNOWN = new Map<string, FrameLook>([
  [FRAME_TYPES.compiled, { color: '#7fd37f', sign: 'J' }],
  [FRAME_TYPES.inlined, { color: '#7fd6dc', sign: 'i' }],
  [FRAME_TYPES.c1, { color: '#9fbef5', sign: 'C1' }],
  [FRAME_TYPES.interpreted, { color: '#c9bdf2', sign: 'Int' }],
  [FRAME_TYPES.native, { color: '#f59c9c', sign: 'N' }],
  [FRAME_TYPES.cpp, { color: '#ecd46a', sign: 'C++' }],
  [FRAME_TYPES.kernel, { color: '#f5b06b', sign: 'K' }],
]);

const OTHER_COLORS = ['#f2a9e1', '#cfe68a', '#d9bfa3', '#b3cdc0'];

/** A look for each of a recording's types. A type that is not known keeps its name as its sign. */
export function frameLooks(types: readonly string[]): ReadonlyMap<string, FrameLook> {
  const others = types.filter((type) => !KNOWN.has(type));
  const lookOf = (type: string): FrameLook =>
    KNOWN.get(type) ?? { color: OTHER_COLORS[others.indexOf(type) % OTHER_COLORS.length], sign: type };
  return new Map(types.map((type) => [type, lookOf(type)]));
}
