import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { graphFlags, recordingFlags, refuseOtherDestination } from '../../src/node/launch/jvm-flags.ts';
import { parseVersion } from '../../src/node/launch/probe-jvm.ts';
import { scratch, xmlOf } from '../node/scratch.ts';
import { CLI, runBuiltWith } from './built.ts';

const STAND_IN = fileURLToPath(new URL('stand-in-java.js', import.meta.url));
const RUN = ['run', '--no-open', '--port', '0'];

function withStandIn() {
  const path = scratch({ java: `#!/bin/sh\nexec "${process.execPath}" "${STAND_IN}" "$@"\n` });
  chmodSync(path('java'), 0o755);
  return path;
}

test.each([
  ['1.8.0_402', 'Server VM (build 25.402-b06-fastdebug, mixed mode)', 8, true],
  ['11.0.22', 'Server VM (slowdebug build 11.0.22+7, mixed mode)', 11, true],
  ['27-internal', 'Server VM (fastdebug build 27-internal-adhoc, mixed mode)', 27, true],
  ['17.0.15', 'Server VM (build 17.0.15+6-Debian-1deb12u1, mixed mode, sharing)', 17, false],
  ['25', 'Zero VM (fastdebug build 25+36, interpreted mode)', 25, false],
])('tells what JDK %s is', (version, vm, feature, dumpsGraphs) => {
  const text = `Picked up JAVA_TOOL_OPTIONS: -Ddebug\nopenjdk version "${version}"\nOpenJDK 64-Bit ${vm}\n`;
  expect(parseVersion(text)).toEqual({ version, feature, dumpsGraphs });
});

test('the flags differ by JDK, and choosing methods does not change what is compiled', () => {
  const jdk = (feature: number) => ({ version: '', feature, dumpsGraphs: true });
  const request = { level: 2, methods: ['Demo::saxpy'], host: '127.0.0.1', port: 20000 };
  expect(graphFlags(jdk(25), request).join(' ')).toBe(
    '-Xbatch -XX:PrintIdealGraphLevel=0 -XX:CompileCommand=quiet -XX:CompileCommand=IGVPrintLevel,Demo::saxpy,2 ' +
      '-XX:PrintIdealGraphAddress=127.0.0.1 -XX:PrintIdealGraphPort=20000',
  );
  expect(graphFlags(jdk(11), request)).toEqual(
    expect.arrayContaining(['-XX:+PrintIdealGraph', '-XX:CompileCommand=option,Demo::saxpy,intx,IGVPrintLevel,2']),
  );
  expect(graphFlags(jdk(8), { ...request, methods: [] })).toContain('-XX:PrintIdealGraphLevel=2');
  expect(() => graphFlags(jdk(8), request)).toThrow('JDK 8 cannot dump only some');
  expect(recordingFlags(jdk(11), 'a.jfr').at(-1)).toBe(
    '-XX:StartFlightRecording=settings=profile,dumponexit=true,filename=a.jfr',
  );
});

test("a JVM flag that sends graphs elsewhere is refused, but not the same words as a program's argument", () => {
  expect(() => refuseOtherDestination(['-cp', '.', '-XX:PrintIdealGraphFile=x', 'Demo'])).toThrow('Leave out');
  expect(refuseOtherDestination(['-cp', '.', 'Demo', '-XX:PrintIdealGraphFile=x'])).toBeUndefined();
});

describe.skipIf(process.platform === 'win32')('with a stand-in for a debug JVM', () => {
  test('the program has its own arguments, input, output and status, and its graphs are saved', () => {
    const path = withStandIn();
    const own = ['two words', '$HOME; *', '--level', ''];
    const args = [...RUN, '--save', path('out'), '--method', 'saxpy', '--', path('java'), 'Demo', ...own];
    const { status, stdout, stderr } = runBuiltWith({ input: 'typed' }, ...args);
    expect([status, JSON.parse(stdout)]).toEqual([7, { own, input: 'typed' }]);
    expect(stderr).toMatch(/^idealscope: adding -Xbatch .*IGVPrintLevel,\*::saxpy,3 /);
    expect(readFileSync(path('out/jvm-001.xml')).equals(xmlOf('jdk25/socket'))).toBe(true);
  });

  test('Ctrl+C ends the JVM and keeps the explorer with what has arrived; the next one ends that', async () => {
    const path = withStandIn();
    const child = spawn(process.execPath, [CLI, ...RUN, '--wait', '--save', path('out'), path('java'), 'Demo', 'hang']);
    onTestFinished(() => void child.kill());
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    await expect.poll(() => said, { timeout: 20_000 }).toContain('the explorer stays open');
    const served = await fetch(`${/http:\S+/.exec(said)![0]}api/files/1`);
    expect(Buffer.from(await served.arrayBuffer()).equals(xmlOf('jdk25/socket'))).toBe(true);
    child.kill('SIGINT');
    expect((await once(child, 'exit'))[0]).toBe(130);
  });

  test('a product JVM is refused before it runs, with how to get a debug one', () => {
    const env = { ...process.env, STAND_IN_BUILD: 'build' };
    expect(runBuiltWith({ env }, ...RUN, '--', withStandIn()('java'), 'Demo')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/product build of JDK 25\.0\.2.*\n.*--with-debug-level=fastdebug/),
    });
  });

  test('a launcher that is missing is named', () => {
    const { status, stderr } = runBuiltWith({}, ...RUN, '--', scratch()('java'));
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^Cannot run .*java: there is no such file/)]);
  });
});

const installed = parseVersion(spawnSync('java', ['-version'], { encoding: 'utf8' }).stderr ?? '');
const hasCompiler = spawnSync('javac', ['-version']).status === 0;

test.runIf(installed && installed.feature >= 17 && hasCompiler)('--record records a real JVM', () => {
  const path = scratch({
    'Spin.java': `class Spin {
      static long spin(long sum) { for (int i = 0; i < 1000000; i++) sum = sum * 31 + (sum >>> 7); return sum; }
      public static void main(String[] args) {
        long sum = 1;
        for (long end = System.nanoTime() + 1000000000L; System.nanoTime() < end;) sum = spin(sum) | 1;
        System.out.println(args[0]);
        System.exit(sum == 0 ? 0 : 3);
      }
    }`,
  });
  spawnSync('javac', [path('Spin.java')]);
  const folder = path('saved, with spaces');
  const args = [...RUN, '--record', '--save', folder, '--', 'java', '-cp', path(), 'Spin', 'done'];
  expect(runBuiltWith({}, ...args)).toMatchObject({ status: 3, stdout: 'done\n' });
  expect(readdirSync(folder)).toContain('recording-001.jfr');
  const profile = JSON.parse(runBuiltWith({}, 'profile', `${folder}/recording-001.jfr`, '--json').stdout);
  expect(profile.positions).toContainEqual(expect.objectContaining({ method: 'Spin.spin' }));
  expect(JSON.stringify(profile.warnings)).not.toContain('DebugNonSafepoints');
});
