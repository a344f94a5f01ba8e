import fontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf?url';
import { del, get, keys, set } from 'idb-keyval';
import { MediaQuery } from 'svelte/reactivity';
import sampleUrl from '../../samples/jdk25/live-oops.xml.gz?url';
import { API, SERVER_META, type Served } from '../../src/model/served.ts';
import { DUMP_ELEMENT, recoverShell } from '../../src/write/page.ts';
import type { BuiltInDump, CommandServer, Environment, FocusTarget, PageLocation } from '../state/environment.ts';
import { fromBase64, readAsset } from './assets.ts';
import { startWorker } from './start-worker.ts';

const pageLocation: PageLocation = {
  href: () => location.href,
  fragment: () => location.hash,
  push: (fragment, state) => history.pushState(state, '', fragment),
  replace: (fragment, state) => history.replaceState(state, '', fragment),
  onNavigate: (listener) => addEventListener('popstate', ({ state }) => listener(state)),
};

const commandServer: CommandServer = {
  watch(onChange, onDisconnect) {
    const events = new EventSource(API.events);
    events.onerror = onDisconnect;
    events.onmessage = ({ data }) => onChange(JSON.parse(data as string) as Served);
  },
  urlOf: ({ id, generation }) => new URL(`${API.files}${id}?generation=${generation}`, location.href).href,
  async readJavaSource(path) {
    const response = await fetch(`${API.source}?path=${encodeURIComponent(path)}`);
    return response.ok ? response.text() : null;
  },
};

/** A saved page always has a dump of its own, so the build leaves the sample out of it. */
const SAMPLE_URL = import.meta.env.MODE === 'standalone' ? '' : sampleUrl;

function builtInDump(): BuiltInDump {
  const embedded = document.getElementById(DUMP_ELEMENT);
  return {
    name: embedded?.dataset.name ?? 'live-oops.xml.gz',
    isSample: embedded === null,
    fragment: embedded?.dataset.view ?? '',
    read: async () => new Blob([embedded ? fromBase64(embedded.textContent) : await readAsset(SAMPLE_URL)]),
  };
}

function focus(target: FocusTarget): void {
  requestAnimationFrame(() => {
    const element = [...document.querySelectorAll<HTMLElement>(`[data-focus="${target}"]`)].at(-1);
    if (!element && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });
}

function pickFiles(): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function readPageShell(): Promise<string | undefined> {
  const page = recoverShell(document) ?? (await fetch('standalone.html').catch(() => undefined));
  if (typeof page === 'string') return page;
  return page?.ok ? page.text() : undefined;
}

export function browserEnvironment(): Environment {
  const darkScheme = new MediaQuery('(prefers-color-scheme: dark)');
  return {
    startWorker,
    location: pageLocation,
    database: { get, set, delete: del, keys },
    server: document.querySelector(`meta[name="${SERVER_META}"]`) ? commandServer : undefined,
    builtInDump: builtInDump(),
    font: readAsset(fontUrl),
    localStorage: () => localStorage,
    onStorageChange: (listener) => addEventListener('storage', ({ key }) => listener(key)),
    onPageHide: (listener) => addEventListener('pagehide', listener),
    prefersDark: () => darkScheme.current,
    focus,
    pickFiles,
    download,
    copy: (type, content) => navigator.clipboard.write([new ClipboardItem({ [type]: content })]),
    readPageShell,
  };
}
