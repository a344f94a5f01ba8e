import { checkFile } from '../../../src/analysis/check-file.ts';
import { OpenFiles, type FileInput } from '../../../src/analysis/open-files.ts';
import { showRecentGraphs, type GraphRef } from '../../../src/analysis/shown-graph.ts';
import { TabPictures } from '../../../src/analysis/tab-pictures.ts';
import { formatOf } from '../../../src/read/dump-file.ts';
import type { Platform } from '../../../src/read/source.ts';
import { packScene } from '../../protocol/packed-scene.ts';
import { BACKGROUND_JOBS, FILE_QUESTIONS, GRAPH_QUESTIONS } from '../../protocol/questions.ts';
import type { Asked, Input, ReaderApi, Started, Take } from '../../protocol/reader.ts';
import { HttpSource } from '../http-source.ts';
import { blobSource } from '../platform.ts';
import { Scheduler } from './background.ts';
import { exportPicture } from './export-picture.ts';
import { RemoteLayouts } from './remote-layout.ts';

/** Any function of one of the tables of questions. */
type Question = (first: never, ...rest: never[]) => unknown;

/** Passes the page's calls on to src/analysis. With Node's platform it runs in a test, with no browser. */
export function createReaderApi(platform: Platform): ReaderApi {
  const files = new OpenFiles(platform);
  const show = showRecentGraphs(files);
  const scheduler = new Scheduler(files);
  const layouts = new RemoteLayouts();
  let reportScript: (milliseconds: number | null) => void = () => {};
  const pictures = new TabPictures(files, {
    print: (line) => console.info('%s', line),
    watchdog(milliseconds, work) {
      reportScript(milliseconds);
      try {
        return work();
      } finally {
        reportScript(null);
      }
    },
  });

  const aboutGraph =
    (question: Question) =>
    (ref: GraphRef, ...rest: never[]) =>
      scheduler.inForeground(show(ref).then((shown) => question(shown as never, ...rest)));
  const aboutFiles =
    (question: Question) =>
    async (...rest: never[]) =>
      question(files as never, ...rest);
  const asJob = (job: Question) => (question: never, take: Take<unknown>) =>
    scheduler.inBackground((source) => job(source as never, question) as AsyncIterable<unknown>, take);

  return {
    ...(wrapEach(GRAPH_QUESTIONS, aboutGraph) as Asked<typeof GRAPH_QUESTIONS, [GraphRef]>),
    ...(wrapEach(FILE_QUESTIONS, aboutFiles) as Asked<typeof FILE_QUESTIONS, []>),
    ...(wrapEach(BACKGROUND_JOBS, asJob) as Started<typeof BACKGROUND_JOBS>),
    subscribe(onListing, onScript) {
      files.onChange = onListing;
      reportScript = onScript;
    },
    check: (name, blob) => checkFile(blobSource(name, blob), platform),
    kindOf: (name, blob) =>
      formatOf(blobSource(name, blob), platform).then(
        ({ kind }) => kind,
        () => null,
      ),
    setInputs: (inputs) => files.setInputs(inputs.map(fileInputOf)),
    cancel: () => files.cancel(),
    draw: (tab, request, tracked, port) =>
      scheduler.inForeground(
        layouts.with(tab, port, async (layOut) => {
          const drawing = await pictures.draw(tab, await show(request.graphRef), request, tracked, layOut);
          return { ...drawing, scenes: drawing.scenes.map(packScene) };
        }),
      ),
    abandon: (tab) => layouts.abandon(tab),
    forget: (tab) => pictures.forget(tab),
    exportPicture: (request) => exportPicture(pictures, request),
  };
}

function wrapEach(table: Record<string, Question>, wrap: (question: Question) => unknown): object {
  return Object.fromEntries(Object.entries(table).map(([name, question]) => [name, wrap(question)]));
}

function fileInputOf(input: Input): FileInput {
  const { identity, name } = input;
  if ('blob' in input)
    return { identity, name, size: input.blob.size, isArriving: false, open: () => blobSource(name, input.blob) };
  const { url, size, open: isArriving } = input;
  return { identity, name, size, isArriving, open: () => new HttpSource(name, url, size) };
}
