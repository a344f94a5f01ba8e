import type { Category } from '../dialect/category.ts';
import type { Change, Style } from './scene/scene.ts';

export interface Theme {
  readonly background: string;
  readonly block: string;
  readonly blockBorder: string;
  readonly text: string;
  readonly quietText: string;
  readonly neutral: string;
  readonly warning: string;
  readonly selection: string;
  readonly hit: string;
  /** How much of a hue goes into a box's fill. */
  readonly tint: number;
  readonly hues: Readonly<Record<Category | Change | 'loop' | 'method', string>>;
}

// The categories keep the hues that C2 engineers know from IGV.
export const THEMES = {
  light: {
    background: '#ffffff',
    block: '#f6f7f9',
    blockBorder: '#bcc3cd',
    text: '#1b2028',
    quietText: '#4d5663',
    neutral: '#7b8594',
    warning: '#cf222e',
    selection: '#1a1f8f',
    hit: '#ffd33d',
    tint: 0.22,
    hues: {
      data: '#3585d6',
      memory: '#83921b',
      control: '#e8701a',
      mixed: '#cf4f9b',
      other: '#d4ad0b',
      loop: '#0b8a84',
      method: '#5560c8',
      added: '#1a7f37',
      removed: '#cf222e',
      rewired: '#8250df',
      changed: '#a86500',
    },
  },
  dark: {
    background: '#14171c',
    block: '#1b1f26',
    blockBorder: '#434c59',
    text: '#e8ecf1',
    quietText: '#b3bcc8',
    neutral: '#7f8a99',
    warning: '#ff7b72',
    selection: '#ffffff',
    hit: '#b8930a',
    tint: 0.26,
    hues: {
      data: '#58a6f0',
      memory: '#a9b84a',
      control: '#f58b3c',
      mixed: '#e278b7',
      other: '#e3c44a',
      loop: '#39c5bb',
      method: '#8e99f5',
      added: '#3fb950',
      removed: '#ff7b72',
      rewired: '#b692f6',
      changed: '#e3a526',
    },
  },
} as const satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

/** Each kind of change has a sign, so that it can be told without seeing its colour. */
export const CHANGE_SIGNS: Readonly<Record<Change, string>> = { added: '+', removed: '−', rewired: '⇄', changed: '~' };

/** A style in a theme's colours. */
export interface Look {
  readonly fill: string;
  readonly stroke: string;
  readonly text: string;
  readonly quietText: string;
  /** A colour of its own, with which a large shape is only tinted. */
  readonly tint?: string;
  readonly borderWidth: number;
  readonly lineWidth: number;
  readonly dashed: boolean;
  readonly badges: readonly { readonly sign: string; readonly color: string }[];
}

function channels(color: string): number[] {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/** `share` of the first colour, and the rest of the second. */
export function mix(color: string, other: string, share: number): string {
  const rest = channels(other);
  const mixed = channels(color).map((value, i) => Math.round(value * share + rest[i] * (1 - share)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

function textOn(fill: string): string {
  const [red, green, blue] = channels(fill);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? THEMES.light.text : '#ffffff';
}

function colorsOf({ paint, changes }: Style, theme: Theme): Pick<Look, 'fill' | 'stroke' | 'text' | 'quietText'> {
  const { background, text, quietText } = theme;
  const stroke = changes?.length ? theme.hues[changes[0]] : undefined;
  if (paint?.[0] === '#')
    return { fill: paint, stroke: stroke ?? mix(paint, text, 0.7), text: textOn(paint), quietText: textOn(paint) };
  const hue = stroke ?? (paint ? theme.hues[paint as keyof Theme['hues']] : theme.neutral);
  if (changes && !stroke) {
    const muted = mix(hue, theme.neutral, 0.3);
    return { fill: mix(muted, background, 0.08), stroke: mix(muted, background, 0.5), text: quietText, quietText };
  }
  return { fill: mix(hue, background, theme.tint), stroke: hue, text, quietText };
}

export function lookOf(style: Style, theme: Theme): Look {
  const { changes = [], faint, warning, line } = style;
  const colors = colorsOf(style, theme);
  // The unchanged nodes of a comparison are pale already, so they are faded less.
  const shown = (color: string): string => (faint ? mix(color, theme.background, style.changes ? 0.8 : 0.5) : color);
  const badges = changes.map((change) => ({ sign: CHANGE_SIGNS[change], color: theme.hues[change] }));
  return {
    fill: shown(colors.fill),
    stroke: shown(colors.stroke),
    text: shown(colors.text),
    quietText: shown(colors.quietText),
    tint: style.paint?.[0] === '#' ? style.paint : undefined,
    borderWidth: changes.length > 0 ? 1.8 : 1,
    lineWidth: line === 'bold' ? 2.2 : changes.length > 0 ? 1.7 : 1.1,
    dashed: line === 'dashed' || changes.includes('removed'),
    badges: warning ? [...badges, { sign: '!', color: theme.warning }] : badges,
  };
}
