import { execFile } from 'node:child_process';
import { IdealscopeError } from '../../model/errors.ts';
import { oneLine } from '../../model/text.ts';
import { systemError } from '../system-error.ts';

export interface Jvm {
  /** Such as `17.0.15`. */
  readonly version: string;
  /** Such as 8 or 17. */
  readonly feature: number;
  /** Whether it is a debug build of HotSpot with C2, which alone can dump ideal graphs. */
  readonly dumpsGraphs: boolean;
}

/** A slowdebug build on a busy machine takes many seconds to start. */
const TIMEOUT_MS = 120_000;

/** Asks a `java` launcher what it is. */
export function probeJvm(launcher: string): Promise<Jvm> {
  return new Promise((resolve, reject) => {
    const child = execFile(launcher, ['-version'], { timeout: TIMEOUT_MS }, (error, stdout, stderr) => {
      const jvm = parseVersion(stderr + stdout);
      if (jvm) return resolve(jvm);
      if (typeof error?.code === 'string') return reject(systemError(`run ${launcher}`, error));
      const said = oneLine((stderr + stdout).trim()).slice(0, 200) || 'nothing';
      const advice = 'The first word after -- must be java, or the path of a java launcher.';
      reject(new IdealscopeError(`Cannot tell what JVM ${launcher} is: with -version it printed ${said}.\n${advice}`));
    });
    child.stdin?.end();
  });
}

/** Reads what `java -version` prints. */
export function parseVersion(text: string): Jvm | undefined {
  const [, version, feature] = /^\S+ version "((?:1\.)?(\d+)[^"]*)"/m.exec(text) ?? [];
  if (!version) return undefined;
  // JDK 8 writes "(build 25.402-b06-fastdebug, mixed mode)", and later ones "(fastdebug build 25.0.2, mixed mode)".
  const dumpsGraphs = /Server VM.*\((?:(?:fast|slow)?debug build|build [^,]*-(?:fast|slow)?debug\b)/.test(text);
  return { version, feature: Number(feature), dumpsGraphs };
}
