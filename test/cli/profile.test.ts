import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { bytesOf } from '../read/jfr/recordings.ts';
import { jsonOf, runBuilt } from './built.ts';

const RECORDING = sample('recordings/hot.jfr.gz');
const DUMP = sample('recordings/hot.xml.gz');

test('profile gives the hot positions and frame types of a recording alone', () => {
  const { samples, frameTypes, positions, compilations } = jsonOf('profile', sample('recordings/async.jfr.gz'));
  expect([samples, compilations]).toEqual([2343, undefined]);
  expect(frameTypes).toMatchObject({ 'C++': 1531, 'C1 compiled': 535, Kernel: 421, Native: 514 });
  expect(positions[0]).toMatchObject({ method: 'Hot.mix', bci: 11, samples: 799 });
});

test('profile with a dump names the nodes, and accounts for the other samples', () => {
  const { stdout } = runBuilt('profile', RECORDING, DUMP, '-p', 'After Parsing');
  expect(stdout).toMatch(/443 +25% +0 +217 +Hot\.mix @ 11 \(line 36\) < Hot\.checksum @ 27/);
  expect(stdout).toMatch(/49 +2\.8% +in the interpreter/);
  expect(jsonOf('profile', DUMP, RECORDING, '-c', 'id:55', '-p', '1').compilations).toMatchObject([
    { position: 4, samples: 885, positions: expect.arrayContaining([expect.objectContaining({ nodes: ['219'] })]) },
  ]);
});

test("profile reads a repository folder, and a killed JVM's chunk gives one warning", () => {
  const folder = scratch()('repository');
  mkdirSync(folder);
  writeFileSync(`${folder}/1.jfr`, bytesOf('chunks.jfr'));
  writeFileSync(`${folder}/2.jfr`, bytesOf('killed.jfr'));
  const { samples, warnings } = jsonOf('profile', folder);
  expect([samples, warnings]).toEqual([494 + 1189, [{ message: expect.stringContaining('unfinished chunk') }]]);
});

test('events counts the types, and prints those of one with their place', () => {
  expect(jsonOf('events', RECORDING).types).toMatchObject({ 'jdk.Value': 106, 'jdk.Text': 24 });
  expect(jsonOf('events', RECORDING, DUMP, '--type', 'jdk.Deoptimization').events).toMatchObject([
    {
      start: '2026-12-26T07:26:07.149188353Z',
      thread: 'main',
      stack: [{ method: 'Hot.clamp', bci: 16 }, { method: 'Hot.main' }],
      fields: { reason: 'unstable_if' },
      compilation: 7,
      nodes: ['140'],
    },
  ]);
  expect(runBuilt('events', RECORDING, DUMP, '--type', 'Deoptimization').stdout).toContain(
    '; nodes 180 CallStaticJavaDirect\n',
  );
  expect(runBuilt('events', RECORDING, DUMP, '--type', 'Text', '-c', 'id:62').stdout).toMatch(
    /text = Optimize Hot::allocate, compile id 62\n +in compilation 9,/,
  );
});

test('--profile gives templates, queries and pictures the samples', () => {
  const choice = [DUMP, '--profile', RECORDING, '-c', 'id:55'];
  const shown = runBuilt('show', ...choice, '-p', '1', '--where', 'samples>400', '--text', '[idx] [samples]');
  expect(shown.stdout.trim().split('\n').sort()).toEqual(['173 425', '217 443']);
  expect(jsonOf('find', DUMP, 'deoptimizations>0', '--profile', RECORDING).matches).toMatchObject(
    [1, 2, 3].map((phase) => ({ compilation: 7, phase })),
  );
  const output = scratch()('hot.svg');
  runBuilt('render', ...choice, '--view', 'cfg', '-o', output);
  expect(readFileSync(output, 'utf8')).toContain('≈50% of samples');
});

test.each([
  [['list', RECORDING], /not a graph dump: it is a recording/],
  [['profile', DUMP], /is not a recording/],
  [['profile', RECORDING, '-c', '1'], /Give one after the recording/],
])('%j says what is wrong', (args, message) => {
  expect(runBuilt(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a recording that is named among the files counts as --profile', () => {
  expect(runBuilt('loops', DUMP, RECORDING).stdout).toMatch(/^.*Hot\.checksum.*the hottest compilation/);
  expect(jsonOf('summary', RECORDING, DUMP, '--sort', 'samples').compilations[0].samples).toBe(885);
});

test('a compilation that failed before its first phase has bailed out, if the recording says so', () => {
  const properties = "<p name='name'>static jint Hot.starved(jint, jint)</p><p name='compilationId'>63</p>";
  const group = `<group><properties>${properties}</properties></group>`;
  const xml = gunzipSync(readFileSync(DUMP)).toString().replace('</graphDocument>', `${group}$&`);
  const starved = ['summary', scratch({ 'hot.xml': xml })('hot.xml'), '-c', 'starved'];
  expect(jsonOf(...starved).compilations).toMatchObject([{ outcome: null }]);
  expect(jsonOf(...starved, '--profile', RECORDING).compilations).toMatchObject([
    { outcome: 'bailed out', reason: '(out of nodes parsing method)' },
  ]);
});

test('a recording that lies in a folder of dumps is pointed out', () => {
  const folder = scratch({ 'hot.xml.gz': readFileSync(DUMP), 'hot.jfr.gz': readFileSync(RECORDING) })('.');
  expect(jsonOf('summary', folder, '-c', 'id:55')).toMatchObject({
    compilations: [{ samples: null }],
    warnings: [{ message: expect.stringContaining('hot.jfr.gz is a recording. Give it with --profile') }],
  });
});
