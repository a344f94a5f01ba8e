import { untrack } from 'svelte';
import * as v from 'valibot';
import type { CompilationSummary } from '../../../src/analysis/open-files.ts';
import {
  keyInFile,
  MarkSchema,
  refKey,
  fileIndexOf,
  type CompilationKey,
  type NodeMark,
} from '../../../src/workspace/tab-state.ts';
import type { OpenDumps } from '../dumps.svelte.ts';
import type { Environment } from '../environment.ts';
import type { WorkspaceState } from '../workspace.svelte.ts';
import type { LocalStore } from './local-store.ts';

const PREFIX = 'idealscope.marks.';
const StoredMarksSchema = v.object({ marks: v.array(MarkSchema) });

/** What is known of the marks of one open file. */
interface FileRecord {
  readonly identity: string;
  /** Its compilations as they were last listed. */
  compilations: readonly CompilationSummary[];
  /** The key and the marks that storage has for it; none if it has no record. */
  stored?: { readonly key: string; readonly text: string };
  /** The marks of an earlier run in this file, until their method appears in the new one. */
  waiting: { readonly method: string; readonly marks: readonly NodeMark[] }[];
}

function withCompilation(marks: readonly NodeMark[], keyOf: (key: CompilationKey) => CompilationKey): NodeMark[] {
  return marks.map((mark) => ({ ...mark, node: { ...mark.node, compilation: keyOf(mark.node.compilation) } }));
}

/** Names each compilation so that its counterpart in another run has the same name. */
function methodsOf(compilations: readonly CompilationSummary[]): Map<CompilationKey, string> {
  const seen = new Map<string, number>();
  return new Map(
    compilations.map(({ key, methodKey: method }) => {
      seen.set(method, (seen.get(method) ?? 0) + 1);
      return [key, `${method} ${seen.get(method)}`];
    }),
  );
}

interface Dependencies {
  readonly environment: Environment;
  readonly store: LocalStore;
  readonly dumps: OpenDumps;
  readonly workspace: WorkspaceState;
}

/** Keeps each file's colours and notes in the browser's storage, whichever files it is opened with. */
export class StoredMarks {
  readonly #app: Dependencies;
  #files: FileRecord[] = [];

  constructor(app: Dependencies) {
    this.#app = app;
    const { environment, dumps, workspace } = app;
    let openingId: OpenDumps['openingId'] = false;
    const marks = $derived(workspace.current.marks);
    $effect(() => {
      if (openingId !== dumps.openingId) this.#files = [];
      openingId = dumps.openingId;
      void [dumps.listing, marks];
      untrack(() => this.#synchronize());
    });
    // Another window has the same file open. Without its marks, this one would write over them.
    environment.onStorageChange((key) => {
      const { fingerprints } = dumps.listing;
      this.#files.forEach((_, fileIndex) => key === PREFIX + fingerprints[fileIndex] && this.#read(fileIndex));
    });
  }

  #marksIn(fileIndex: number): NodeMark[] {
    const { workspace } = this.#app;
    return workspace.current.marks.filter(({ node }) => fileIndexOf(node.compilation) === fileIndex);
  }

  /** The user did not do this here, so undo must not take it back. */
  #replaceMarks(fileIndex: number, marks: readonly NodeMark[]): void {
    const { workspace } = this.#app;
    if (JSON.stringify(marks) === JSON.stringify(this.#marksIn(fileIndex))) return;
    workspace.amend((current) => ({
      ...current,
      marks: [...current.marks.filter(({ node }) => fileIndexOf(node.compilation) !== fileIndex), ...marks],
    }));
  }

  #addMarks(fileIndex: number, marks: readonly NodeMark[]): void {
    this.#replaceMarks(fileIndex, [
      ...new Map([...marks, ...this.#marksIn(fileIndex)].map((mark) => [refKey(mark.node), mark])).values(),
    ]);
  }

  /** Takes the marks that were saved in the files themselves, unless the user has since kept others. */
  addSaved(marks: readonly NodeMark[]): void {
    this.#files.forEach(({ stored }, fileIndex) => {
      if (!stored)
        this.#addMarks(
          fileIndex,
          marks.filter(({ node }) => fileIndexOf(node.compilation) === fileIndex),
        );
    });
  }

  #read(fileIndex: number): void {
    const { dumps, store } = this.#app;
    const key = PREFIX + dumps.listing.fingerprints[fileIndex];
    const marks = store.read(key, StoredMarksSchema, 'colours and notes of this dump')?.marks;
    if (!marks) return;
    this.#files[fileIndex].stored = { key, text: JSON.stringify(marks) };
    this.#replaceMarks(
      fileIndex,
      withCompilation(marks, (one) => keyInFile(one, fileIndex)),
    );
  }

  #write(fileIndex: number): void {
    const { dumps, store } = this.#app;
    const marks = withCompilation(this.#marksIn(fileIndex), (key) => keyInFile(key, 0));
    const key = PREFIX + dumps.listing.fingerprints[fileIndex];
    const text = JSON.stringify(marks);
    const { stored } = this.#files[fileIndex];
    if (stored ? stored.key === key && stored.text === text : marks.length === 0) return;
    store.write(key, { marks });
    this.#files[fileIndex].stored = { key, text };
  }

  #takeOffOldRun(fileIndex: number, old: FileRecord): FileRecord['waiting'] {
    const marks = this.#marksIn(fileIndex);
    this.#replaceMarks(fileIndex, []);
    const byMethod = [...methodsOf(old.compilations)].map(([key, method]) => ({
      method,
      marks: marks.filter(({ node }) => node.compilation === key),
    }));
    return [...old.waiting, ...byMethod.filter((group) => group.marks.length > 0)];
  }

  #attachToNewRun(fileIndex: number): void {
    const { waiting, compilations } = this.#files[fileIndex];
    const keys = new Map([...methodsOf(waiting.length > 0 ? compilations : [])].map(([key, method]) => [method, key]));
    for (const { method, marks } of waiting) {
      const key = keys.get(method);
      if (key !== undefined)
        this.#addMarks(
          fileIndex,
          withCompilation(marks, () => key),
        );
    }
    this.#files[fileIndex].waiting = waiting.filter(({ method }) => !keys.has(method));
  }

  #synchronize(): void {
    const { dumps } = this.#app;
    const { identities, compilations } = dumps.listing;
    identities.forEach((identity, fileIndex) => {
      const old = this.#files.at(fileIndex);
      if (old?.identity !== identity) {
        this.#files[fileIndex] = {
          identity,
          compilations: [],
          waiting: old ? this.#takeOffOldRun(fileIndex, old) : [],
        };
        this.#read(fileIndex);
      }
      this.#files[fileIndex].compilations = compilations.filter(({ key }) => fileIndexOf(key) === fileIndex);
      this.#attachToNewRun(fileIndex);
      this.#write(fileIndex);
    });
  }
}
