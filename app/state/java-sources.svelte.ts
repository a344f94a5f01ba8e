import { SvelteMap } from 'svelte/reactivity';
import type { OpenDumps } from './dumps.svelte.ts';
import type { Environment } from './environment.ts';

/** The Java files that the Code panel can show. */
export class JavaSources {
  /** The files that the user opened or dropped, by name. */
  readonly opened = new SvelteMap<string, File>();
  readonly #environment: Environment;
  readonly #dumps: OpenDumps;

  constructor(environment: Environment, dumps: OpenDumps) {
    this.#environment = environment;
    this.#dumps = dumps;
  }

  /** The lines of `pkg/Name.java`, from an opened file or else from the command's `--source`. */
  async lines(path: string): Promise<string[] | null> {
    const file = this.opened.get(path.slice(path.lastIndexOf('/') + 1));
    const server = this.#dumps.served?.sources ? this.#environment.server : undefined;
    const text = await (file ? file.text() : server?.readJavaSource(path));
    return text?.split(/\r\n?|\n/) ?? null;
  }
}
