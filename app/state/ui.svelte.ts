import type { Frame } from '../../src/dialect/positions.ts';
import type { Environment, FocusTarget } from './environment.ts';
import type { Settings } from './settings.svelte.ts';

/** Which parts of the explorer are open. */
export class Ui {
  /** The name of the open tool panel, as app/panels/tools/registry.ts lists it. */
  tool = $state<string>();
  /** The inspector is `unused` until something is selected. Once the user has closed it, it stays closed. */
  inspector = $state<'unused' | 'open' | 'closed'>('unused');
  /** Whether some answer has been awaited for so long that the user should see that work is going on. */
  isWaiting = $state(false);
  dialog = $state<'palette' | 'shortcuts' | 'save' | 'help' | 'warnings' | 'expand' | 'profile'>();
  /** The id of the script in the editor. It is empty for a new script. */
  script = $state<string>();
  /** A Java frame, followed by its callers, that the Code panel is to go to. The panel clears this once it has. */
  codeFrames = $state.raw<readonly Frame[]>();
  readonly #environment: Environment;
  readonly #settings: Settings;
  /** What was open on the right when that side was last closed as a whole. */
  #lastRight: Pick<Ui, 'tool' | 'inspector'> = { tool: undefined, inspector: 'open' };

  constructor(environment: Environment, settings: Settings) {
    this.#environment = environment;
    this.#settings = settings;
  }

  /** Whether the lists of compilations and phases are shown. Earlier versions stored a closed side as a width of 0. */
  get showsLeft(): boolean {
    const { showsLeft, columns } = this.#settings.values;
    return showsLeft ?? columns[0] !== 0;
  }

  set showsLeft(showsLeft: boolean) {
    if (showsLeft !== this.showsLeft) this.#settings.set({ showsLeft });
  }

  get showsRight(): boolean {
    return this.inspector === 'open' || this.tool !== undefined;
  }

  set showsRight(shows: boolean) {
    if (shows === this.showsRight) return;
    if (!shows) this.#lastRight = { tool: this.tool, inspector: this.inspector };
    Object.assign(this, shows ? this.#lastRight : { tool: undefined, inspector: 'closed' });
  }

  get hasDialog(): boolean {
    return this.dialog !== undefined || this.script !== undefined;
  }

  /** Opens the part that holds an element, and moves the keyboard's focus to it. */
  focus(target: FocusTarget): void {
    if (target === 'compilations' || target === 'phases') this.showsLeft = true;
    if (target === 'note') this.inspector = 'open';
    this.#environment.focus(target);
  }
}
