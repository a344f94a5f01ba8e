import * as v from 'valibot';
import { DEFAULT_TEMPLATE } from '../../src/query/template.ts';
import type { ThemeName } from '../../src/render/theme.ts';
import type { Environment } from './environment.ts';
import type { LocalStore } from './persist/local-store.ts';

const KEY = 'idealscope.settings';

const Sizes = v.array(v.pipe(v.number(), v.minValue(0), v.maxValue(100)));
/** Tabs switch a script by its id, which no later script gets. A script of the first release has its name as its id. */
const ScriptSchema = v.pipe(
  v.object({ id: v.optional(v.string()), name: v.string(), source: v.string() }),
  v.transform(({ id, name, source }) => ({ id: id ?? name, name, source })),
);
export type UserScript = v.InferOutput<typeof ScriptSchema>;

const SettingsSchema = v.object({
  theme: v.optional(v.picklist(['system', 'light', 'dark']), 'system'),
  /** The node text of new tabs. */
  template: v.optional(v.string(), DEFAULT_TEMPLATE),
  scripts: v.optional(v.array(ScriptSchema), []),
  /** Text that was left in the script editor without being saved. The id is empty for a new script. */
  drafts: v.optional(v.array(ScriptSchema), []),
  hideUnchanged: v.optional(v.boolean(), false),
  minimap: v.optional(v.boolean(), true),
  showsLeft: v.optional(v.boolean()),
  /** Shares of the window, in percent. */
  columns: v.optional(Sizes, []),
  left: v.optional(Sizes, []),
  rows: v.optional(Sizes, []),
  right: v.optional(Sizes, []),
});

type Values = v.InferOutput<typeof SettingsSchema>;

/** What the user prefers, whichever dump is open. */
export class Settings {
  values: Values;
  readonly #environment: Environment;
  readonly #store: LocalStore;

  constructor(environment: Environment, store: LocalStore) {
    this.#environment = environment;
    this.#store = store;
    this.values = $state.raw(this.#read() ?? v.parse(SettingsSchema, {}));
    // Otherwise this window would write back the scripts as they were before another one changed them.
    environment.onStorageChange((key) => {
      if (key === KEY) this.values = this.#read() ?? this.values;
    });
  }

  get theme(): ThemeName {
    const { theme } = this.values;
    return theme !== 'system' ? theme : this.#environment.prefersDark() ? 'dark' : 'light';
  }

  set(change: Partial<Values>): void {
    this.values = { ...this.values, ...change };
    this.#store.write(KEY, this.values);
  }

  #read(): Values | undefined {
    return this.#store.read(KEY, SettingsSchema, 'settings and filter scripts');
  }
}
