import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { IdealscopeError } from '../src/model/errors.ts';

/** A folder of dumps, unpacked as they are asked for. */
export interface Corpus {
  /** The unpacked file of a dump that is named without its extension, such as `big/javac`. */
  dump(name: string): Promise<string>;
  /** The file of such a dump as it is in the folder, compressed or not. */
  packed(name: string): string;
  /** A folder to write in, removed after the run. */
  readonly scratch: string;
}

/** One figure. With neither `atMost` nor `atLeast` it is printed without a verdict. */
export interface Row {
  readonly name: string;
  readonly value: number;
  /** Such as `× xmllint`, `MB` or `ms`. */
  readonly unit: string;
  readonly atMost?: number;
  readonly atLeast?: number;
  readonly note?: string;
}

/** What `bench/NAME.ts` exports as `suite`: an async generator of rows, which are printed as they come. */
export type Suite = (corpus: Corpus) => AsyncIterable<Row>;

/** What a whole process cost, start-up included. */
export interface Measurement {
  readonly seconds: number;
  /** User and system time, over all threads. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const REPORT_USAGE = fileURLToPath(new URL('report-usage.cjs', import.meta.url));

/** Starts the built command. The measurement settles when it exits; status 1 is a result, as for `check`. */
export function start(
  args: readonly string[],
  cache = 'off',
): { child: ChildProcess; measurement: Promise<Measurement> } {
  const began = performance.now();
  const child = spawn(process.execPath, ['--require', REPORT_USAGE, CLI, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    env: { ...process.env, IDEALSCOPE_CACHE: cache },
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stdio[2] as Readable), text(child.stdio[3] as Readable)]);
  const measurement = ended.then(([[status], errors, usage]) => {
    if (status !== 0 && status !== 1) throw new IdealscopeError(`idealscope ${args.join(' ')} failed:\n${errors}`);
    return { ...(JSON.parse(usage) as Omit<Measurement, 'seconds'>), seconds: (performance.now() - began) / 1000 };
  });
  return { child, measurement };
}

/** Runs the built command to its end, and gives the fastest of some runs. `cache` is a folder, or `off`. */
export async function measure(
  args: readonly string[],
  runs = 1,
  cache = 'off',
): Promise<Measurement & { stdout: string }> {
  const { child, measurement } = start(args, cache);
  const [stdout, cost] = await Promise.all([text(child.stdout as Readable), measurement]);
  const other = runs > 1 ? await measure(args, runs - 1, cache) : null;
  return other && other.seconds < cost.seconds ? other : { ...cost, stdout };
}

const peerTimes = new Map<string, number>();

/** How long `xmllint --stream --noout --huge` takes for a dump. It is timed once in a run. */
export async function xmllintSeconds(dump: string): Promise<number> {
  let best = peerTimes.get(dump);
  if (best !== undefined) return best;
  best = await timeXmllint(dump);
  // A short run is mostly noise.
  for (let again = 0; again < 2 && best < 2; again++) best = Math.min(best, await timeXmllint(dump));
  peerTimes.set(dump, best);
  return best;
}

async function timeXmllint(dump: string): Promise<number> {
  const began = performance.now();
  // Its status is ignored: a large run's dump has no closing tags, which xmllint finds at the very end.
  await once(spawn('xmllint', ['--stream', '--noout', '--huge', dump], { stdio: 'ignore' }), 'exit').catch(() => {
    throw new IdealscopeError('The bench compares with xmllint, which is not installed. On Debian: libxml2-utils.');
  });
  return (performance.now() - began) / 1000;
}

export interface Targets {
  /** The most time, in multiples of xmllint's for the same dump. */
  readonly ratio?: number;
  readonly megabytes?: number;
}

/** Two rows: a process's time against xmllint's on `dump`, and its peak memory. */
export async function againstXmllint(
  name: string,
  dump: string,
  cost: Measurement,
  targets: Targets = {},
): Promise<Row[]> {
  const peer = await xmllintSeconds(dump);
  const note = `${cost.seconds.toFixed(2)} s, CPU ${cost.cpuSeconds.toFixed(2)} s; xmllint ${peer.toFixed(2)} s`;
  return [
    { name, value: cost.seconds / peer, unit: '× xmllint', atMost: targets.ratio, note },
    { name: `${name}: peak memory`, value: cost.peakMegabytes, unit: 'MB', atMost: targets.megabytes },
  ];
}
