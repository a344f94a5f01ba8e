import type { Environment, FocusTarget } from './environment.ts';

/** Which parts of the explorer are open. It is not stored. */
export class Ui {
  /** The name of the open tool panel, as app/panels/tools/registry.ts lists it. */
  tool = $state('Phase');
  dialog = $state<'palette' | 'shortcuts' | 'save' | 'help' | 'warnings' | 'expand'>();
  /** The name of the script in the editor. It is empty for a new script. */
  script = $state<string>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  focus(target: FocusTarget): void {
    this.#environment.focus(target);
  }
}
