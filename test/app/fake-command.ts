import type { CommandServer } from '../../app/state/environment.ts';
import type { Served } from '../../src/model/served.ts';

interface File {
  name: string;
  bytes: Uint8Array;
  generation: number;
  live: boolean;
  open: boolean;
}

/** Stands for the idealscope command: it serves files that a test can append to, overwrite or send as a JVM does. */
export class FakeCommand implements CommandServer {
  #files: File[] = [];
  #watchers: { onChange: (served: Served) => void; onDisconnect: () => void }[] = [];

  constructor(files: Record<string, Uint8Array>) {
    this.restart(files);
  }

  watch(onChange: (served: Served) => void, onDisconnect: () => void) {
    this.#watchers.push({ onChange, onDisconnect });
    this.#report();
  }

  urlOf = ({ id }: { id: number }) => `fake:${id}`;
  readJavaSource = async () => null;

  /** Takes the place of `fetch` for the reader's range requests. */
  fetch = async (url: string, { headers }: { headers: { Range: string } }) => {
    const [first, last] = headers.Range.match(/\d+/g)!.map(Number);
    return new Response(this.#files[Number(url.slice('fake:'.length))].bytes.slice(first, last + 1));
  };

  closePages() {
    this.#watchers = [];
  }

  restart(files: Record<string, Uint8Array>) {
    for (const { onDisconnect } of this.#watchers) onDisconnect();
    this.#files = Object.entries(files).map(([name, bytes]) => ({
      name,
      bytes,
      generation: 0,
      live: false,
      open: false,
    }));
    this.#report();
  }

  /** A JVM connects and sends these bytes, and stays connected. */
  connect(bytes: Uint8Array) {
    this.#files.push({ name: `live-${this.#files.length}.xml`, bytes, generation: 0, live: true, open: true });
    this.#report();
  }

  append(id: number, bytes: Uint8Array) {
    this.#files[id].bytes = Buffer.concat([this.#files[id].bytes, bytes]);
    this.#report();
  }

  overwrite(id: number, bytes: Uint8Array) {
    this.#files[id].bytes = bytes;
    this.#files[id].generation++;
    this.#report();
  }

  #report() {
    const files = this.#files.map(({ bytes, ...rest }, id) => ({ ...rest, id, size: bytes.length }));
    for (const { onChange } of this.#watchers) onChange({ files, listening: null, notices: [], sources: false });
  }
}
