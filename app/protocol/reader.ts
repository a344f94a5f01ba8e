import type { FileListing } from '../../src/analysis/open-files.ts';
import type { GraphRef } from '../../src/analysis/shown-graph.ts';
import type { DrawRequest, TabDrawing } from '../../src/analysis/tab-pictures.ts';
import type { Format } from '../../src/read/format.ts';
import type { PictureFormat } from '../../src/render/formats/encode.ts';
import type { Moves } from '../../src/render/scene/displace.ts';
import type { ThemeName } from '../../src/render/theme.ts';
import type { NodeRef } from '../../src/workspace/tab-state.ts';
import type { PackedScene } from './packed-scene.ts';
import type { BACKGROUND_JOBS, FILE_QUESTIONS, GRAPH_QUESTIONS } from './questions.ts';

export type { ProblemRow } from '../../src/analysis/check.ts';
export type { EventRow } from '../../src/analysis/history.ts';
export type { PhaseHits, Search } from '../../src/analysis/search.ts';
export type { DrawRequest };

/** A file to have open. `identity` changes when its content is replaced. */
export type Input = { readonly identity: string; readonly name: string } & (
  { readonly blob: Blob } | { readonly url: string; readonly size: number; readonly open: boolean }
);

/** A tab's picture as it crosses to the page. */
export interface DrawResult extends Omit<TabDrawing, 'scenes'> {
  readonly scenes: readonly PackedScene[];
}

export interface PictureRequest {
  readonly tab: number;
  readonly format: PictureFormat;
  readonly theme: ThemeName;
  readonly moves: Moves;
  /** The slots that each node has in the OOP map on view, by its id. */
  readonly tags: ReadonlyMap<string, string>;
  readonly font: ArrayBuffer;
}

/** Takes some results of a background job, and tells whether more are wanted. */
export type Take<Item> = (batch: Item[]) => Promise<boolean> | boolean;

/** The questions of a table as the page asks them: with `First` in place of each one's first argument. */
export type Asked<Table, First extends unknown[]> = {
  [Name in keyof Table]: Table[Name] extends (first: never, ...rest: infer Rest) => infer Result
    ? (...args: [...First, ...Rest]) => Promise<Awaited<Result>>
    : never;
};

/** The jobs of a table as the page starts them. */
export type Started<Table> = {
  [Name in keyof Table]: Table[Name] extends (source: never, question: infer Question) => AsyncIterable<infer Item>
    ? (question: Question, take: Take<Item>) => Promise<void>
    : never;
};

/** All that the page can ask of the worker that holds the open files. */
export interface ReaderApi
  extends
    Asked<typeof GRAPH_QUESTIONS, [graph: GraphRef]>,
    Asked<typeof FILE_QUESTIONS, []>,
    Started<typeof BACKGROUND_JOBS> {
  /** `onScript` is told how long a filter script may run as it starts, and null as it ends. Only the page can stop one. */
  subscribe(onListing: (listing: FileListing) => void, onScript: (milliseconds: number | null) => void): void;
  /** Gives an id of the file's content. Rejects with the reader's error if the file has nothing to show. */
  check(name: string, blob: Blob): Promise<string>;
  /** Whether a file's format is one of graphs or of recordings, whatever it holds; null if it is neither. */
  kindOf(name: string, blob: Blob): Promise<Format['kind'] | null>;
  setInputs(inputs: readonly Input[]): void;
  /** Stops indexing, and keeps what has been found. */
  cancel(): void;
  /** Draws a tab's picture, with the layout worker that answers on `port`. Null if the picture was abandoned. */
  draw(tab: number, request: DrawRequest, tracked: readonly NodeRef[], port: MessagePort): Promise<DrawResult | null>;
  /** Stops waiting for a layout worker that the page has ended. */
  abandon(tab: number): void;
  /** Drops the picture of a tab that was closed. */
  forget(tab: number): void;
  exportPicture(request: PictureRequest): Promise<{ file: Blob; warnings: string[] }>;
}
