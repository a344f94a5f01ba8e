import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { IdealscopeError } from '../../model/errors.ts';
import { newFolderName } from '../live/listen.ts';
import { statsOf } from '../same-file.ts';
import { startExplorer, type Explorer, type ExplorerOptions } from '../server/explorer.ts';
import { systemError } from '../system-error.ts';
import { graphFlags, recordingFlags, refuseOtherDestination } from './jvm-flags.ts';
import { probeJvm } from './probe-jvm.ts';
import { runProgram, type ProgramExit } from './program.ts';

const LOOPBACK = '127.0.0.1';

const HOW_TO_GET_ONE =
  'Build a debug JVM (bash configure --with-debug-level=fastdebug && make images), or get one from builds.shipilev.net.';

export interface LaunchOptions extends Pick<ExplorerOptions, 'site' | 'port' | 'source' | 'onNotice'> {
  /** The `java` launcher and its arguments. */
  readonly command: readonly string[];
  readonly level: number;
  readonly methods: readonly string[];
  readonly record: boolean;
  /** Where the graphs and the recording are kept; by default a new folder among the temporary files. */
  readonly folder?: string;
}

export interface LaunchResult extends ProgramExit {
  /** Whether any graphs arrived, and whether a recording was written. */
  readonly hasGraphs: boolean;
  readonly hasRecording: boolean;
}

/** A Java program that is ready to start, and the explorer that will show what it makes. */
export interface Launch {
  readonly explorer: Explorer;
  readonly folder: string;
  /** The flags that are put before the program's own. */
  readonly flags: readonly string[];
  readonly dumpsGraphs: boolean;
  /** Runs the program, and returns when all that it sent or recorded is in the explorer. */
  run(): Promise<LaunchResult>;
}

/** Finds out what JVM the command starts, and starts the explorer. It throws if the JVM could make nothing to show. */
export async function prepareLaunch(options: LaunchOptions): Promise<Launch> {
  const [launcher, ...args] = options.command;
  refuseOtherDestination(args);
  const jvm = await probeJvm(launcher);
  if (!jvm.dumpsGraphs) {
    const fact = `${launcher} is a product build of JDK ${jvm.version} or has no C2, so it cannot dump graphs.`;
    if (!options.record)
      throw new IdealscopeError(`${fact}\n${HOW_TO_GET_ONE}\nWith --record it can make a recording.`);
    options.onNotice(`${fact} Going on with the recording alone. ${HOW_TO_GET_ONE}`);
  }
  const folder = resolve(options.folder ?? newFolderName());
  const recording = options.record ? unusedRecordingPath(folder) : undefined;
  const listen = jvm.dumpsGraphs ? { host: LOOPBACK, port: 0, folder } : undefined;
  const explorer = await startExplorer({ ...options, files: [], listen });
  const flags: string[] = [];
  try {
    if (listen && !explorer.listening) throw new IdealscopeError('Found no free port on which to take the graphs.');
    if (explorer.listening) flags.push(...graphFlags(jvm, { ...options, ...explorer.listening }));
    if (recording) flags.push(...recordingFlags(jvm, recording));
    makeFolder(folder);
  } catch (error) {
    explorer.close();
    throw error;
  }

  async function run(): Promise<LaunchResult> {
    const ending = await runProgram(launcher, [...flags, ...args]);
    const hasGraphs = (await explorer.connectionsEnded()) > 0;
    // JFR makes the file at the start, and fills it only if the JVM ends in good order.
    const hasRecording = recording !== undefined && Number(statsOf(recording)?.size ?? 0) > 0;
    if (hasRecording) explorer.offer(recording);
    return { ...ending, hasGraphs, hasRecording };
  }
  return { explorer, folder, flags, dumpsGraphs: jvm.dumpsGraphs, run };
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw systemError(`make the folder ${folder}`, error, 'Choose another with --save.');
  }
}

function unusedRecordingPath(folder: string): string {
  for (let number = 1; ; number++) {
    const path = join(folder, `recording-${String(number).padStart(3, '0')}.jfr`);
    if (!existsSync(path)) return path;
  }
}
