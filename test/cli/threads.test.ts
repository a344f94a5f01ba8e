import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { runBuiltWith } from './built.ts';

const FILES = ['jdk25/osr.xml.gz', 'derived/broken-graphs.xml', 'derived/cut-mid-tag.xml', 'jdk25/escape.xml.gz'].map(
  sample,
);

function onThreads(threads: string, args: string[], input?: Buffer) {
  const { stdout, stderr, status } = runBuiltWith(
    { env: { ...process.env, IDEALSCOPE_THREADS: threads }, input },
    ...args,
  );
  return { stdout, stderr: stderr.split('\n').sort(), status };
}

test.each([
  [['list', '--phases', ...FILES], 'After Parsing'],
  [['check', ...FILES], 'phi-without-region'],
  [['summary', ...FILES], 'Demo.escape'],
  [['find', sample('jdk25/saxpy.xml.gz'), 'name~Vector'], 'StoreVector'],
])('%j prints the same on three threads as on one, and as with no plan for threads', (args, expected) => {
  const alone = onThreads('', args);
  expect(alone.stdout).toContain(expected);
  expect(onThreads('1', args)).toEqual(alone);
  expect(onThreads('3', args)).toEqual(alone);
});

test('threads share standard input', () => {
  const input = readFileSync(sample('jdk25/saxpy.xml.gz'));
  expect(onThreads('2', ['check', '-'], input).stdout).toBe('No problems in 105 phases.\n');
});

const chunksOf = (...names: string[]) =>
  Buffer.concat(names.map((name) => gunzipSync(readFileSync(sample(`recordings/${name}.jfr.gz`)))));

test.each([
  [['profile', '-', sample('recordings/hot.xml.gz'), '--json'], '"unplaced"'],
  [['events', '-', '--type', 'jdk.Deoptimization', '--json'], 'unstable_if'],
  [['events', '-', '--type', 'jdk.Value'], 'jdk.Value'],
])('%j of a recording is the same when threads share its chunks', (args, expected) => {
  const input = chunksOf('hot', 'async', 'async', 'hot', 'async', 'hot');
  const alone = onThreads('1', args, input);
  expect(alone.stdout).toContain(expected);
  expect(onThreads('3', args, input)).toEqual(alone);
});

test("a fault in another thread's chunks is reported as if there were one thread", () => {
  const input = chunksOf('hot', 'hot', 'hot');
  // The first record of the last chunk gets the size 0.
  input[(2 * input.length) / 3 + 68] = 0;
  const alone = onThreads('1', ['profile', '-'], input);
  expect(alone).toMatchObject({
    status: 2,
    stderr: expect.arrayContaining([expect.stringContaining('impossible size')]),
  });
  expect(onThreads('3', ['profile', '-'], input)).toEqual(alone);
});

test('a number of threads that is none is refused', () => {
  expect(onThreads('many', ['check', FILES[1]])).toMatchObject({
    status: 2,
    stderr: expect.arrayContaining(['IDEALSCOPE_THREADS must be a number from 1 to 64.']),
  });
});
