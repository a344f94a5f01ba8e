import type { Compilation } from '../model/dump.ts';
import type { Phase } from '../model/phase.ts';
import { archive, gzip } from './compress.ts';
import { graphElement, methodElement, propertiesElement } from './elements.ts';
import { groupProperties, renumberTabs } from './selection.ts';
import type { Selection } from './selection.ts';

export type { Selection };

export type DumpFormat = 'xml' | 'xml.gz' | 'igv';

/** Told of each phase as its turn comes. */
type OnPhase = (phase: Phase, compilation: Compilation) => void;

/** Text comes in many small pieces; only the step from one phase to the next has to wait. */
type Text = AsyncIterable<Iterable<string>>;

const CHUNK_CHARACTERS = 1 << 18;

/** The bytes of a well-formed dump that IGV reads too. One phase is held at a time. */
export function writeDump(
  selections: readonly Selection[],
  format: DumpFormat,
  onPhase?: OnPhase,
): AsyncIterable<Uint8Array> {
  const xml = encode(documentElement(selections, onPhase));
  return format === 'xml' ? xml : format === 'igv' ? archive(xml) : gzip(xml);
}

async function* documentElement(selections: readonly Selection[], onPhase?: OnPhase): Text {
  yield ['<graphDocument>\n'];
  const onlyNested = selections.every(({ compilation }) => compilation.nested);
  let folders: readonly string[] = [];
  for (const selection of selections) {
    yield changeFolder(folders, selection.compilation.folders);
    folders = selection.compilation.folders;
    yield* groupElement(selection, onlyNested, onPhase);
  }
  yield changeFolder(folders, []);
  yield ['</graphDocument>\n'];
}

/** A folder is a group that holds groups. */
function* changeFolder(from: readonly string[], to: readonly string[]): Iterable<string> {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  yield '</group>\n'.repeat(from.length - shared);
  for (const name of to.slice(shared)) yield `<group>\n${propertiesElement(new Map([['name', name]]))}`;
}

async function* groupElement(selection: Selection, onlyNested: boolean, onPhase?: OnPhase): Text {
  const { compilation, phases } = selection;
  yield ['<group>\n', propertiesElement(await groupProperties(selection, onlyNested))];
  const method = await compilation.readMethod();
  if (method) yield methodElement(method);
  for (const position of phases) {
    const phase = await compilation.readPhase(position);
    onPhase?.(phase, compilation);
    const tabs = selection.tabs ? (selection.tabs.get(position) ?? []) : phase.tabs;
    yield graphElement(phase, renumberTabs(tabs, position, phases));
  }
  yield ['</group>\n'];
}

async function* encode(text: Text): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  let pending = '';
  for await (const pieces of text) {
    for (const piece of pieces) {
      pending += piece;
      if (pending.length < CHUNK_CHARACTERS) continue;
      yield encoder.encode(pending);
      pending = '';
    }
  }
  yield encoder.encode(pending);
}
