import type { Remote } from 'comlink';
import type { Callout } from '../../src/render/callouts.ts';
import type { Moves } from '../../src/render/scene/displace.ts';
import type { ThemeName } from '../../src/render/theme.ts';
import type { CanvasView } from '../camera/camera.ts';
import type { PackedScene } from './packed-scene.ts';
import type { ReaderApi } from './reader.ts';

export interface LayoutApi {
  /** Answers the layout requests that the reader sends to this port. */
  serve(port: MessagePort): void;
}

export interface PaintedBitmap {
  readonly bitmap: ImageBitmap;
  readonly callouts: readonly Callout[];
}

/** Paints scenes that are too large to paint on the page's thread between two frames. */
export interface PainterApi {
  useFont(bytes: ArrayBuffer): Promise<void>;
  setScene(packed: PackedScene): Promise<void>;
  paint(frame: CanvasView, moves: Moves, theme: ThemeName): PaintedBitmap;
}

/** The API of each kind of worker. */
export interface WorkerApis {
  reader: ReaderApi;
  layout: LayoutApi;
  painter: PainterApi;
}

export interface RunningWorker<Kind extends keyof WorkerApis> {
  readonly api: Remote<WorkerApis[Kind]>;
  readonly terminate: () => void;
  /** Rejects if the worker cannot start, or dies. */
  readonly failure: Promise<never>;
}

export type StartWorker = <Kind extends keyof WorkerApis>(kind: Kind) => RunningWorker<Kind>;
