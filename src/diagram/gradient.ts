import type { NodeRow } from '../model/phase.ts';
import type { Draft } from './draft.ts';

export type Color = `#${string}`;

export interface Gradient {
  /** As `#rrggbb`. */
  readonly colors: readonly Color[];
  /** Where each colour lies, ascending from 0 to 1. */
  readonly fractions: readonly number[];
  /** How many distinct colours are used. */
  readonly shades: number;
}

export const COOL_TO_WARM: Gradient = { colors: ['#4575d4', '#f2d857', '#d73027'], fractions: [0, 0.5, 1], shades: 8 };

/** Colours the nodes that have a number in a property. `fractionOf` places a number on the gradient, from 0 to 1. */
export function colorizeGradient(
  draft: Draft,
  property: string,
  fractionOf: (value: number) => number,
  gradient: Gradient,
): void {
  const steps = Math.max(1, gradient.shades - 1);
  for (const row of draft.select()) {
    const value = numberIn(draft, row, property);
    if (Number.isNaN(value)) continue;
    const fraction = Math.min(1, Math.max(0, fractionOf(value) || 0));
    draft.colorize([row], colorAt(gradient, gradient.shades > 1 ? Math.round(fraction * steps) / steps : 0));
  }
}

/** NaN where the property is absent or no number. */
export function numberIn(draft: Draft, row: NodeRow, property: string): number {
  return Number(draft.property(row, property) || NaN);
}

export function colorAt({ colors, fractions }: Gradient, fraction: number): Color {
  const upper = fractions.findIndex((stop) => stop >= fraction);
  if (upper === 0) return colors[0];
  if (upper < 0) return colors[colors.length - 1];
  const share = (fraction - fractions[upper - 1]) / (fractions[upper] - fractions[upper - 1]);
  const channels = [1, 3, 5].map((at) => {
    const from = parseInt(colors[upper - 1].slice(at, at + 2), 16);
    const to = parseInt(colors[upper].slice(at, at + 2), 16);
    return Math.round(from + (to - from) * share);
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
