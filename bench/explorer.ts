// How fluid the explorer is on a large graph, and how soon it opens a large dump, in a headless browser.
import type { Driver } from '../scripts/drive.ts';
import { serve } from '../scripts/serve.ts';
import { xmllintSeconds, type Row, type Suite } from './measure.ts';

const STEPS = '[[]][[]]';
const MOVES = 120;

/** Runs in the page, and notes the time between frames. */
const RECORD = `{
  globalThis.recorded = { frames: [] };
  let last = performance.now();
  const frame = (now) => (recorded.frames.push(now - last), (last = now), requestAnimationFrame(frame));
  requestAnimationFrame(frame);
}`;

export async function* withExplorer(
  files: string[],
  work: (app: Driver, url: string) => AsyncIterable<Row>,
): AsyncIterable<Row> {
  const { app, url, stop } = await serve(files, {
    viewport: { width: 1920, height: 1080 },
    reducedMotion: 'no-preference',
  });
  app.page.setDefaultTimeout(300_000);
  try {
    yield* work(app, url);
  } finally {
    await stop();
  }
}

async function frameTimes(app: Driver, name: string, move: (step: number) => Promise<void>): Promise<Row[]> {
  await app.page.evaluate('recorded.frames.length = 0');
  for (let step = 0; step < MOVES; step++) await move(step);
  const frames = (await app.page.evaluate<number[]>('recorded.frames')).sort((a, b) => a - b);
  const note = `${frames.length} frames; the longest ${frames.at(-1)?.toFixed(0)} ms`;
  return [
    { name: `${name}: median frame`, value: frames[frames.length >> 1], unit: 'ms' },
    { name: `${name}: 95th percentile frame`, value: frames[Math.floor(frames.length * 0.95)], unit: 'ms', note },
  ];
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** In microseconds: by the clock, and on the processor. */
  readonly dur?: number;
  readonly tdur?: number;
  readonly args: { readonly name?: string };
}

/** The page's own API reports no task under 50 ms, so the browser's trace is read. */
export async function longestTask(app: Driver, name: string, work: () => Promise<void>): Promise<Row> {
  const browser = app.page.context().browser();
  await browser?.startTracing(app.page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing())) as { traceEvents: TraceEvent[] };
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && main.has(threadOf(event)));
  const longest = (time: 'dur' | 'tdur'): number =>
    tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
  if (tasks.length === 0) throw new Error("The browser's trace has no task of the page's thread.");
  return {
    name,
    value: longest('dur'),
    unit: 'ms',
    atMost: 50,
    note: `at most ${longest('tdur').toFixed(0)} ms of CPU`,
  };
}

async function* fluidity(app: Driver, url: string, raw: boolean): AsyncIterable<Row> {
  const title = `big/everything ${raw ? 'raw' : 'readable'}`;
  const { mouse } = app.page;
  await app.visit(`${url}#p=9999&fold=&raw=${Number(raw)}`);
  await app.page.evaluate(RECORD);
  await mouse.move(900, 500);
  await mouse.down({ button: 'middle' });
  yield* await frameTimes(app, `${title}, panning`, (step) =>
    mouse.move(900 + 300 * Math.sin(step / 10), 200 + 5 * step),
  );
  await mouse.up({ button: 'middle' });
  yield* await frameTimes(app, `${title}, zooming`, (step) => mouse.wheel(0, step < MOVES / 2 ? 50 : -50));
  yield await longestTask(app, `${title}, stepping: longest task`, () => app.press(...STEPS));
}

async function* opening(app: Driver, name: string, dump: string, open: () => Promise<unknown>): AsyncIterable<Row> {
  const peer = await xmllintSeconds(dump);
  const began = performance.now();
  const row = (what: string): Row => {
    const seconds = (performance.now() - began) / 1000;
    return {
      name: `big/javac ${name}: ${what}`,
      value: seconds / peer,
      unit: '× xmllint',
      note: `${seconds.toFixed(1)} s`,
    };
  };
  await open();
  await app.page
    .getByRole('contentinfo')
    .filter({ hasText: /javac[^]*\d nodes/ })
    .waitFor();
  yield row('first picture');
  await app.page.getByRole('progressbar').waitFor({ state: 'detached' });
  yield row('all indexed');
}

export const suite: Suite = async function* (corpus) {
  const everything = await corpus.dump('big/everything');
  for (const raw of [false, true]) yield* withExplorer([everything], (app, url) => fluidity(app, url, raw));

  const javac = await corpus.dump('big/javac');
  yield* withExplorer([javac], (app, url) => opening(app, 'as an argument', javac, () => app.page.goto(url)));
  yield* withExplorer([], async function* (app, url) {
    await app.visit(url);
    const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.click('Open')]);
    yield* opening(app, 'opened in the page', javac, () => chooser.setFiles(javac));
  });
};
