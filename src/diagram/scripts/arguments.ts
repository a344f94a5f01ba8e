import { IdealscopeError } from '../../model/errors.ts';
import type { Connection } from '../diagram.ts';
import type { Color, Gradient } from '../gradient.ts';
import { shorten } from '../../model/text.ts';

/** Checks of what a script passes to a global. Each returns the value with its type, or says what was expected. */

const STYLES = ['normal', 'dashed', 'bold', 'invisible'] as const;
const LONGEST_TEXT = 10_000;
const MOST_COLORS = 256;

function expected(what: string, value: unknown): IdealscopeError {
  return new IdealscopeError(`expected ${what}, and got ${shorten(JSON.stringify(value) ?? 'nothing', 40)}`);
}

export function asText(value: unknown): string {
  if (typeof value !== 'string' && typeof value !== 'number') throw expected('a string', value);
  if (String(value).length > LONGEST_TEXT) throw expected(`at most ${LONGEST_TEXT} characters`, value);
  return String(value);
}

export function asNumber(value: unknown): number {
  if (typeof value !== 'number') throw expected('a number', value);
  return value;
}

export function asList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw expected('an array', value);
  return value;
}

/** An array of strings, one string, or nothing. */
export function asTexts(value: unknown): string[] {
  return [value ?? []].flat().map(asText);
}

export function asColor(value: unknown): Color {
  if (typeof value !== 'string' || !/^#[\da-f]{6}$/i.test(value)) {
    throw expected('a color, such as red or java.awt.Color.decode("#ff8000")', value);
  }
  return value.toLowerCase() as Color;
}

export function asStyle(value: unknown): Connection['style'] {
  const style = STYLES.find((name) => typeof value === 'string' && name === value.toLowerCase());
  if (!style) throw expected('invisibleConnection, "normal", "dashed" or "bold"', value);
  return style;
}

/** Places a number between two others, from 0 to 1. */
export function asScale(min: unknown, max: unknown, mode: unknown): (value: number) => number {
  const low = asNumber(min);
  const high = asNumber(max);
  const name = typeof mode === 'string' ? mode.toUpperCase() : '';
  if (name === 'LINEAR') return (value) => (value - low) / (high - low);
  if (name === 'LOGARITHMIC') return (value) => Math.log1p(Math.max(0, value - low)) / Math.log1p(high - low);
  throw expected('"LINEAR" or "LOGARITHMIC"', mode);
}

export function asGradient(colorList: unknown, fractionList: unknown, shades: unknown): Gradient {
  const colors = asList(colorList).map(asColor);
  const fractions = asList(fractionList).map(asNumber);
  if (colors.length === 0 || colors.length > MOST_COLORS) throw expected(`1 to ${MOST_COLORS} colors`, colorList);
  if (fractions.length !== colors.length || fractions.some((fraction, at) => fraction < fractions[at - 1])) {
    throw expected('one fraction for each color, in ascending order', fractionList);
  }
  return { colors, fractions, shades: Math.floor(asNumber(shades)) };
}
