import { MediaQuery } from 'svelte/reactivity';
import * as v from 'valibot';
import { DEFAULT_TEMPLATE } from '../../src/query/template.ts';
import type { ThemeName } from '../../src/render/theme.ts';
import { notices } from './notices.svelte.ts';
import { Store } from './store.ts';

const KEY = 'idealscope.settings';

const Sizes = v.array(v.pipe(v.number(), v.minValue(0), v.maxValue(100)));
const SettingsSchema = v.object({
  theme: v.optional(v.picklist(['system', 'light', 'dark']), 'system'),
  /** The node text of new tabs. */
  template: v.optional(v.string(), DEFAULT_TEMPLATE),
  scripts: v.optional(v.array(v.object({ name: v.string(), source: v.string() })), []),
  hideUnchanged: v.optional(v.boolean(), false),
  minimap: v.optional(v.boolean(), true),
  /** Shares of the window, in percent. */
  columns: v.optional(Sizes, []),
  left: v.optional(Sizes, []),
  right: v.optional(Sizes, []),
});

type Values = v.InferOutput<typeof SettingsSchema>;

export const store = new Store(
  () => localStorage,
  (message) => notices.show('warning', message),
);

/** What the user prefers, whichever dump is open. */
class Settings {
  values = $state.raw<Values>(this.#read() ?? v.parse(SettingsSchema, {}));
  readonly #prefersDark = new MediaQuery('(prefers-color-scheme: dark)');

  constructor() {
    // Otherwise this window would write back the scripts as they were before another one changed them.
    addEventListener('storage', ({ key }) => key === KEY && (this.values = this.#read() ?? this.values));
  }

  get theme(): ThemeName {
    const { theme } = this.values;
    return theme !== 'system' ? theme : this.#prefersDark.current ? 'dark' : 'light';
  }

  set(change: Partial<Values>): void {
    this.values = { ...this.values, ...change };
    store.write(KEY, this.values);
  }

  #read(): Values | undefined {
    return store.read(KEY, SettingsSchema, 'settings and filter scripts');
  }
}

export const settings = new Settings();
