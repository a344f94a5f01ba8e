import { IdealscopeError } from '../../model/errors.ts';
import type { Jvm } from './probe-jvm.ts';

export interface GraphRequest {
  readonly level: number;
  /** Patterns as -XX:CompileCommand takes them. With none, every compilation is dumped. */
  readonly methods: readonly string[];
  readonly host: string;
  readonly port: number;
}

/** The flags that make a debug JVM send its graphs. */
export function graphFlags({ feature }: Jvm, { level, methods, host, port }: GraphRequest): string[] {
  if (methods.length > 0 && feature <= 8) {
    const advice = 'Leave --method out, or give the JVM -XX:CompileCommand=compileonly,Class::method.';
    throw new IdealscopeError(`JDK ${feature} cannot dump only some of the methods that it compiles.\n${advice}`);
  }
  // Unlike `compileonly`, this option leaves all other methods compiled and inlined as they would be.
  const levelFor = (method: string): string =>
    feature >= 16 ? `IGVPrintLevel,${method},${level}` : `option,${method},intx,IGVPrintLevel,${level}`;
  const commands = methods.length > 0 ? ['quiet', ...methods.map(levelFor)] : [];
  return [
    // A compilation in the background would be cut off by the JVM's exit.
    '-Xbatch',
    ...(feature > 8 && feature < 17 ? ['-XX:+PrintIdealGraph'] : []),
    `-XX:PrintIdealGraphLevel=${methods.length > 0 ? 0 : level}`,
    ...commands.map((command) => `-XX:CompileCommand=${command}`),
    `-XX:PrintIdealGraphAddress=${host}`,
    `-XX:PrintIdealGraphPort=${port}`,
  ];
}

/** JFR's `profile` settings sample too seldom for one loop, and leave out short compilations and all inlining. */
const EVENT_SETTINGS = [
  'ExecutionSample#period=2ms',
  'Compilation#threshold=0ms',
  'CompilerPhase#threshold=0ms',
  'CompilerInlining#enabled=true',
];

/** The flags that make any JVM write a recording whose samples can be placed on nodes. */
export function recordingFlags({ feature }: Jvm, path: string): string[] {
  if (feature < 11) throw new IdealscopeError(`--record needs JDK 11 or later, and this is JDK ${feature}.`);
  const filename = /[\s,=]/.test(path) ? `"${path}"` : path;
  // Before JDK 17 an event's settings can only come from a file.
  const events = feature >= 17 ? EVENT_SETTINGS.map((setting) => `jdk.${setting}`) : [];
  return [
    '-XX:+UnlockDiagnosticVMOptions',
    '-XX:+DebugNonSafepoints',
    // JFR would announce itself in the program's output.
    ...(feature >= 17 ? ['-Xlog:jfr+startup=off'] : []),
    `-XX:StartFlightRecording=${['settings=profile', ...events, 'dumponexit=true', `filename=${filename}`].join(',')}`,
  ];
}

const TAKES_A_VALUE = /^(-cp|-classpath|-p|--(class-path|(upgrade-)?module-path|source|(add|limit|patch)-[a-z]+))$/;

/** Refuses a flag of the user's that would send the graphs somewhere else. The program's own arguments may be anything. */
export function refuseOtherDestination(args: readonly string[]): void {
  const main = args.findIndex((word, at) => !/^[-@]/.test(word) && !TAKES_A_VALUE.test(args[at - 1] ?? ''));
  const flag = args
    .slice(0, main < 0 ? undefined : main)
    .find((word) => /^-XX:PrintIdealGraph(File|Address|Port)=/.test(word));
  if (flag)
    throw new IdealscopeError(`Leave out ${flag}: run takes the graphs itself, and --save says where it keeps them.`);
}
