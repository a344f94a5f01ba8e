import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { runBuilt } from './built.ts';

const saxpy = sample('jdk25/saxpy.xml.gz');

test('events have a phase and a kind', () => {
  const { stdout } = runBuilt('history', saxpy, '-p', '3', '-n', '103', '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    events: [
      { phase: 1, kind: 'created' },
      { phase: 4, kind: 'replaced', replacement: { id: '23' } },
    ],
    warnings: [],
  });
});

test('the text names the origin and each change', () => {
  const { stdout } = runBuilt('history', saxpy, '-n', 'id:1223');
  expect(stdout).toMatch(/^59 AutoVectorization.*\n {2}941 MulVF \(id:1223\) created from 810 MulF \(id:1032\)\n/);
  expect(stdout).toContain('name: MulVF → vmulF_mem');
});

test('a node that the phase lacks is an error that lists others', () => {
  const { status, stderr } = runBuilt('history', saxpy, '-n', '99999');
  expect([status, stderr]).toEqual([2, expect.stringContaining('The nearest are')]);
});

test('a node that gets no register is not said to get one', () => {
  const file = sample('jdk25/live-oops.xml.gz');
  const changes = runBuilt('diff', file, '--from', 'Global code motion', '--to', 'last', '--bookkeeping').stdout;
  expect(changes).toContain('reg: (none) → RBP');
  expect(changes).not.toContain('OptoReg');
  const events = runBuilt('history', file, '-n', '13', '--bookkeeping').stdout;
  expect(events).toContain('oopmap: (none) → OopMap');
  expect(events).not.toContain('OptoReg');
});
