import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { scratch } from '../node/scratch.ts';
import { CLI, jsonOf, runBuilt } from './built.ts';

const jdk25 = (name: string) => sample(`jdk25/${name}.xml.gz`);
const manual = readFileSync(new URL('../../docs/assertions.md', import.meta.url), 'utf8');
const RULES = /```yaml\n(.*?)```/s.exec(manual)![1];

test("the manual's rules hold for saxpy, and not without SuperWord", () => {
  // Windows PowerShell saves text as UTF-16.
  const path = scratch({ 'rules.yaml': Buffer.from(`\ufeff${RULES.replaceAll('\n', '\r\n')}`, 'utf16le') });
  expect(runBuilt('assert', jdk25('saxpy'), '--rules', path('rules.yaml'))).toMatchObject({ status: 0, stderr: '' });
  const { status, stdout } = runBuilt('assert', jdk25('saxpy-scalar'), '--rules', path('rules.yaml'), '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).results).toMatchObject([
    { rule: 'saxpy is vectorized', compilation: 1, count: 0, passed: false },
    { count: 0, passed: true },
  ]);
});

test('a failure shows its nodes, and a command that lists them', () => {
  const dump = scratch({ "it's a.xml.gz": readFileSync(jdk25('escape-off')) })("it's a.xml.gz");
  const { status, stdout } = runBuilt('assert', dump, '--where', 'is:allocation or "it\'s"', '--max', '0');
  expect([status, stdout]).toEqual([1, expect.stringMatching(/expected no node, found 2\n +13 CallStaticJavaDirect/)]);
  expect(stdout).toMatch(/^FAIL .* must match no node\n/);
  const command = /List: idealscope (.*)/.exec(stdout)![1];
  const listed = spawnSync('sh', ['-c', `"$0" "$1" ${command}`, process.execPath, CLI], { encoding: 'utf8' });
  expect(listed.stdout).toMatch(/13 CallStaticJavaDirect[^]*28 CallStaticJavaDirect/);
});

test.each([
  [['-c', 'nothing'], 'No compilation matches "nothing"'],
  [['--method', 'Demo.sax'], 'No compilation matches "Demo.sax"'],
  [['-p', 'AFTER_EA'], 'No phase matches "AFTER_EA"'],
  [['--min', '1'], 'No count is at least 1 and at most 0'],
])('%j is an error, and no pass', (options, message) => {
  const result = runBuilt('assert', jdk25('saxpy'), '--where', 'is:lock', '--max', '0', ...options);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a dump with no compilations is an error, and one that bailed out fails', () => {
  const check = (name: string) => runBuilt('assert', sample(name), '--where', 'is:lock', '--max', '0');
  expect(check('jdk25/no-compilations.xml').status).toBe(2);
  expect(check('jdk17/bailout.xml')).toMatchObject({ status: 1, stdout: expect.stringContaining('bailed out') });
});

test('checks every compilation of a method, and warns of a misspelt property', () => {
  const { results, warnings } = jsonOf('assert', jdk25('osr'), '-c', 'osr', '--where', 'has:lop', '--max', '0');
  expect(results.map(({ compilation }) => compilation)).toEqual([1, 2]);
  expect(warnings).toEqual([{ message: expect.stringContaining('lop') }]);
});

test('writes JUnit XML with passes, failures and errors', () => {
  const rules = `${RULES}  - { name: 'a <b> & "c"', method: gone, where: is:call }\n`;
  const path = scratch({ 'rules.yaml': rules });
  const result = runBuilt('assert', jdk25('saxpy-scalar'), '--rules', path('rules.yaml'), '--junit', path('out.xml'));
  expect(result).toMatchObject({ status: 2, stdout: expect.stringContaining('1 of 3 rules passed') });
  const xml = readFileSync(path('out.xml'), 'utf8');
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(
    new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites.testsuite,
  ).toMatchObject({
    ...{ tests: '3', failures: '1', errors: '1' },
    testcase: [
      { name: 'saxpy is vectorized', failure: { message: expect.stringContaining('found 0') } },
      { classname: 'Demo.saxpy(jfloat, jobject, jobject)' },
      { name: 'a <b> & "c"', error: {} },
    ],
  });
});
