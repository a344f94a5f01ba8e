import { expose } from 'comlink';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { perform, type Action } from '../../app/actions/action.ts';
import { openFiles } from '../../app/actions/files.ts';
import type { StartWorker } from '../../app/protocol/workers.ts';
import { createApp, type App } from '../../app/state/app.svelte.ts';
import type { Environment } from '../../app/state/environment.ts';
import { createReaderApi } from '../../app/workers/reader/api.ts';
import { layOut } from '../../src/layout/lay-out.ts';
import { IdealscopeError } from '../../src/model/errors.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { sample } from '../dumps.ts';
import { FakeCommand } from './fake-command.ts';

// Runs the explorer's real state, actions and reader in Node. Only the browser and the command are stand-ins.

/** Longer than the app waits before it writes the URL or the storage. */
const WRITE_DELAY_MS = 130;
const realSetTimeout = setTimeout;
const FONT = readFileSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf'));

export const bytesOf = (name: string) => readFileSync(sample(name));
export const fileOf = (name: string, as = basename(name)) => new File([bytesOf(name)], as);

class FakeStorage {
  [key: string]: unknown;
  getItem(key: string) {
    return Object.hasOwn(this, key) ? (this[key] as string) : null;
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

/** What the pages of one browser share. Time passes in it only while a page settles. */
export class FakeBrowser {
  readonly localStorage = new FakeStorage();
  readonly database = new Map<string, unknown>();
  readonly command: FakeCommand;

  constructor(served: Record<string, Uint8Array> = {}) {
    this.command = new FakeCommand(served);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    vi.stubGlobal('fetch', this.command.fetch);
    onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  }

  async visit(fragment = '') {
    const page = new FakePage(this, fragment);
    await page.settle();
    return page;
  }
}

/** The explorer on some samples that the command serves, at the view that a link's parameters describe. */
export function explore(names: string | string[], link = '') {
  const served = Object.fromEntries([names].flat().map((name) => [name, bytesOf(name)]));
  return new FakeBrowser(served).visit(link && `#${link}`);
}

/** One tab of the browser. */
export class FakePage {
  app: App;
  readonly browser: FakeBrowser;
  readonly downloads: File[] = [];
  /** The files that the user picks when an action asks for some. */
  picked: File[] = [];
  /** The names of the reader's calls that are to fail. */
  readonly failingCalls = new Set<string | symbol>();
  readonly #history: { fragment: string; state: unknown }[];
  #at = 0;
  #pendingCalls = 0;
  #onNavigate: (state: unknown) => void = () => {};
  #onPageHide = () => {};

  constructor(browser: FakeBrowser, fragment: string) {
    this.browser = browser;
    this.#history = [{ fragment, state: null }];
    this.app = createApp(this.#environment());
    onTestFinished(() => this.app.dispose());
  }

  get fragment() {
    return this.#history[this.#at].fragment;
  }

  get canGoBack() {
    return this.#at > 0;
  }

  get pane() {
    return this.app.panes.active!;
  }

  get view() {
    return this.app.workspace.view!;
  }

  get notices() {
    return this.app.notices.all.map(({ message }) => message);
  }

  /** The text of each box of the active pane, such as `13 AddI`. */
  get boxes() {
    return this.pane.scenes.flatMap(({ shapes }) =>
      shapes.filter(({ kind }) => kind === 'node').map(({ text }) => text),
    );
  }

  /** Waits until the reader has answered everything, and the URL and the storage are written. */
  async settle() {
    for (let idle = 0; idle < 6;) {
      await (idle > 0 ? setImmediate() : new Promise((resolve) => realSetTimeout(resolve, 2)));
      const { dumps, panes } = this.app;
      const isWorking = this.#pendingCalls > 0 || dumps.listing.progress !== null || panes.active?.drawing.busy;
      idle = isWorking ? 0 : idle + 1;
      vi.advanceTimersByTime(idle === 3 ? WRITE_DELAY_MS : 1);
    }
  }

  /** Performs actions, or any functions of the app, one after the other. */
  async do(...actions: (Action | Action['run'])[]) {
    for (const action of actions) {
      await perform(this.app, typeof action === 'function' ? { run: action } : action);
      await this.settle();
    }
  }

  select(...ids: string[]) {
    return this.do(() => this.pane.select(ids));
  }

  open(...files: File[]) {
    return this.do((app) => openFiles(app, files));
  }

  /** Goes back in the history, or with a negative number forward. */
  async back(steps = 1) {
    this.#at -= steps;
    this.#onNavigate(this.#history[this.#at].state);
    await this.settle();
  }

  /** `meanwhile` runs while the page is closed. */
  async reload(meanwhile = () => {}) {
    this.#onPageHide();
    this.app.dispose();
    this.browser.command.closePages();
    meanwhile();
    this.app = createApp(this.#environment());
    await this.settle();
  }

  /** As a real worker does, this one answers in a later task, and never after it has been ended. */
  #startWorker = ((kind: string) => {
    const local =
      kind === 'reader' ? createReaderApi(nodePlatform) : { serve: (port: MessagePort) => expose({ layOut }, port) };
    let isEnded = false;
    const call = async (method: (...args: unknown[]) => unknown, args: unknown[]) => {
      this.#pendingCalls++;
      const result = setImmediate().then(() => method(...args));
      await Promise.allSettled([result]);
      this.#pendingCalls--;
      return isEnded ? new Promise(() => {}) : result;
    };
    const api = new Proxy(local, {
      get:
        (_, name) =>
        (...args: unknown[]) =>
          this.failingCalls.has(name)
            ? Promise.reject(new IdealscopeError(`${String(name)} failed`))
            : call(Reflect.get(local, name), args),
    });
    return { api, terminate: () => (isEnded = true), failure: new Promise(() => {}) };
  }) as StartWorker;

  #environment(): Environment {
    const { browser } = this;
    return {
      startWorker: this.#startWorker,
      location: {
        href: () => `http://localhost/${this.fragment}`,
        fragment: () => this.fragment,
        push: (fragment, state) => void this.#history.splice(++this.#at, Infinity, { fragment, state }),
        replace: (fragment, state) => void (this.#history[this.#at] = { fragment, state }),
        onNavigate: (listener) => void (this.#onNavigate = listener),
      },
      database: {
        get: async (key) => browser.database.get(key),
        set: async (key, value) => void browser.database.set(key, value),
        delete: async (key) => void browser.database.delete(key),
        keys: async () => [...browser.database.keys()],
      },
      server: browser.command,
      builtInDump: {
        name: 'sample.xml.gz',
        isSample: true,
        fragment: '',
        read: async () => fileOf('jdk25/osr.xml.gz'),
      },
      font: Promise.resolve(new Uint8Array(FONT).buffer),
      localStorage: () => browser.localStorage as unknown as Storage,
      onStorageChange() {},
      onPageHide: (listener) => void (this.#onPageHide = listener),
      prefersDark: () => false,
      focus() {},
      pickFiles: async () => this.picked,
      download: (file, name) => void this.downloads.push(new File([file], name)),
      copy: async () => {},
      readPageShell: async () => undefined,
    };
  }
}
