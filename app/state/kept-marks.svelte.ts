import { untrack } from 'svelte';
import * as v from 'valibot';
import type { CompilationSummary } from '../../src/analysis/open-files.ts';
import { store } from './settings.svelte.ts';
import { sources } from './sources.svelte.ts';
import {
  keyInFile,
  MarkSchema,
  refKey,
  fileIndexOf,
  type CompilationKey,
  type NodeMark,
} from '../../src/workspace/tab-state.ts';
import { workspace } from './workspace.svelte.ts';

/** Keeps each file's colours and notes in the browser's storage, whichever files it is opened with. */

const PREFIX = 'idealscope.marks.';
const KeptMarksSchema = v.object({ marks: v.array(MarkSchema) });

/** An open file. */
interface Slot {
  readonly identity: string;
  /** Its compilations as they were last listed. */
  compilations: readonly CompilationSummary[];
  /** The key and the marks that storage has for it; none if it has no record. */
  stored?: { readonly key: string; readonly text: string };
  /** The marks of an earlier run in this file, until their method appears in the new one. */
  adrift: { readonly method: string; readonly marks: readonly NodeMark[] }[];
}

let slots: Slot[] = [];

function moved(marks: readonly NodeMark[], keyOf: (key: CompilationKey) => CompilationKey): NodeMark[] {
  return marks.map((mark) => ({ ...mark, node: { ...mark.node, compilation: keyOf(mark.node.compilation) } }));
}

function marksIn(slot: number): NodeMark[] {
  return workspace.desk.marks.filter(({ node }) => fileIndexOf(node.compilation) === slot);
}

/** The user did not do this here, so undo must not take it back. */
function replaceMarks(slot: number, marks: readonly NodeMark[]): void {
  if (JSON.stringify(marks) === JSON.stringify(marksIn(slot))) return;
  workspace.amend((desk) => ({
    ...desk,
    marks: [...desk.marks.filter(({ node }) => fileIndexOf(node.compilation) !== slot), ...marks],
  }));
}

function addMarks(slot: number, marks: readonly NodeMark[]): void {
  replaceMarks(slot, [...new Map([...marks, ...marksIn(slot)].map((mark) => [refKey(mark.node), mark])).values()]);
}

/** Takes the marks that were saved in the files themselves, unless the user has since kept others. */
export function offerMarks(marks: readonly NodeMark[]): void {
  slots.forEach(({ stored }, slot) => {
    if (!stored)
      addMarks(
        slot,
        marks.filter(({ node }) => fileIndexOf(node.compilation) === slot),
      );
  });
}

function read(slot: number): void {
  const key = PREFIX + sources.catalogue.fingerprints[slot];
  const marks = store.read(key, KeptMarksSchema, 'colours and notes of this dump')?.marks;
  if (!marks) return;
  slots[slot].stored = { key, text: JSON.stringify(marks) };
  replaceMarks(
    slot,
    moved(marks, (one) => keyInFile(one, slot)),
  );
}

function write(slot: number): void {
  const marks = moved(marksIn(slot), (key) => keyInFile(key, 0));
  const [key, text] = [PREFIX + sources.catalogue.fingerprints[slot], JSON.stringify(marks)];
  const { stored } = slots[slot];
  if (stored ? stored.key === key && stored.text === text : marks.length === 0) return;
  store.write(key, { marks });
  slots[slot].stored = { key, text };
}

/** Names each compilation so that its counterpart in another run has the same name. */
function methodsOf(compilations: readonly CompilationSummary[]): Map<CompilationKey, string> {
  const seen = new Map<string, number>();
  return new Map(
    compilations.map(({ key, name, osr }) => {
      const method = `${name} ${osr}`;
      seen.set(method, (seen.get(method) ?? 0) + 1);
      return [key, `${method} ${seen.get(method)}`];
    }),
  );
}

function setAdrift(slot: number, old: Slot): Slot['adrift'] {
  const marks = marksIn(slot);
  replaceMarks(slot, []);
  const byMethod = [...methodsOf(old.compilations)].map(([key, method]) => ({
    method,
    marks: marks.filter(({ node }) => node.compilation === key),
  }));
  return [...old.adrift, ...byMethod.filter((group) => group.marks.length > 0)];
}

function moor(slot: number): void {
  const { adrift, compilations } = slots[slot];
  const keys = new Map([...methodsOf(adrift.length > 0 ? compilations : [])].map(([key, method]) => [method, key]));
  for (const { method, marks } of adrift) {
    const key = keys.get(method);
    if (key !== undefined)
      addMarks(
        slot,
        moved(marks, () => key),
      );
  }
  slots[slot].adrift = adrift.filter(({ method }) => !keys.has(method));
}

function match(): void {
  const { identities, compilations } = sources.catalogue;
  identities.forEach((identity, slot) => {
    const old = slots.at(slot);
    if (old?.identity !== identity) {
      slots[slot] = { identity, compilations: [], adrift: old ? setAdrift(slot, old) : [] };
      read(slot);
    }
    slots[slot].compilations = compilations.filter(({ key }) => fileIndexOf(key) === slot);
    moor(slot);
    write(slot);
  });
}

/** Call once, where effects can be made, and after `keepTabs`, which clears the desk for each dump. */
export function keepMarks(): void {
  let epoch: typeof sources.epoch = false;
  const marks = $derived(workspace.desk.marks);
  $effect(() => {
    if (epoch !== sources.epoch) [epoch, slots] = [sources.epoch, []];
    void [sources.catalogue, marks];
    untrack(match);
  });
  // Another window has the same file open. Without its marks, this one would write over them.
  addEventListener('storage', ({ key }) => {
    const { fingerprints } = sources.catalogue;
    slots.forEach((_, slot) => key === PREFIX + fingerprints[slot] && read(slot));
  });
}
