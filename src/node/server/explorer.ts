import { createServer } from 'node:http';
import type { Server } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { IdealscopeError } from '../../model/errors.ts';
import type { Listening, ServedFile } from '../../model/served.ts';
import { bind } from '../bind.ts';
import { listenForJvms } from '../live/listen.ts';
import type { ListenOptions } from '../live/listen.ts';
import { statsOf } from '../same-file.ts';
import { answer } from './answer.ts';
import { Catalog } from './catalog.ts';
import { Watcher } from './watcher.ts';
import { Sources } from './sources.ts';

const HOST = '127.0.0.1';
const POLL_MS = 50;
const MOST_QUIET_POLLS = 40;

/** A browser keeps its settings by origin, so it finds them again only on the same port. */
export const USUAL_PORT = 4747;

export interface ExplorerOptions {
  /** Dumps, folders of them, or `-`. */
  readonly files: readonly string[];
  /** The folder of the built explorer. */
  readonly site: string;
  /** By default the usual port, or a free one if that is taken. */
  readonly port?: number;
  /** Without it, no JVM can connect. */
  readonly listen?: ListenOptions;
  /** The folder of Java sources. */
  readonly source?: string;
  readonly onNotice: (message: string) => void;
}

export interface Explorer {
  readonly url: string;
  readonly listening: Listening | null;
  /** Adds a file that has been written since the start. */
  offer(path: string): void;
  /** Waits a short while for the JVMs' connections to end, and gives the number of those that sent graphs. */
  connectionsEnded(): Promise<number>;
  close(): void;
}

/** Serves the explorer with the given files. If one of them is no dump, it throws and serves nothing. */
export async function startExplorer(options: ExplorerOptions): Promise<Explorer> {
  const { files, site, listen, source, onNotice } = options;
  if (source !== undefined) requireFolder('--source', source);
  if (listen?.folder !== undefined && statsOf(listen.folder)) requireFolder('--save', listen.folder);
  const sources = source === undefined ? null : new Sources(source);
  const catalog = new Catalog(sources !== null, onNotice);
  const watcher = new Watcher(catalog);
  const server = createServer((request, response) => void answer({ site, catalog, sources }, request, response));
  const running = new AbortController();

  function close(): void {
    running.abort();
    server.close().closeAllConnections();
    catalog.close();
  }

  try {
    await watcher.offer(files);
    // JVMs get their port first, in case it is our usual one.
    if (listen) await listenForJvms(listen, catalog, running.signal);
    const port = await bindSite(server, options.port);
    void watcher.poll(running.signal);
    return {
      url: `http://${HOST}:${port}/`,
      listening: catalog.served.listening,
      offer: (path) => watcher.watch(path),
      connectionsEnded: () => connectionsEnded(catalog),
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

/** A JVM's last bytes may come after its exit. A JVM that it started may stay connected, so silence ends the wait too. */
async function connectionsEnded(catalog: Catalog): Promise<number> {
  const received = (): ServedFile[] => catalog.served.files.filter(({ live }) => live);
  let size = 0;
  for (let quietPolls = 0; quietPolls < MOST_QUIET_POLLS; quietPolls++) {
    await setTimeout(POLL_MS);
    if (!received().some(({ open }) => open)) break;
    const before = size;
    size = received().reduce((sum, file) => sum + file.size, 0);
    if (size > before) quietPolls = 0;
  }
  return received().length;
}

function requireFolder(option: string, path: string): void {
  if (!statsOf(path)?.isDirectory()) throw new IdealscopeError(`${option} needs a folder, and ${path} is none.`);
}

async function bindSite(server: Server, chosen: number | undefined): Promise<number> {
  const address = await bind(server, HOST, chosen ?? USUAL_PORT).catch((error: IdealscopeError) => {
    if (chosen === undefined) return bind(server, HOST, 0);
    throw new IdealscopeError(`${error.message} Choose another with --port, or any free one with --port 0.`);
  });
  return address.port;
}
