import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf } from './built.ts';

const FILE = sample('jdk25/live-oops.xml.gz');
const warning = (name: string, nearest: string) => [
  { message: `No node of any phase has the property "${name}". The nearest name is "${nearest}".` },
];

test.each([
  [['find', FILE, 'nmae=Phi'], warning('nmae', 'name')],
  [['show', FILE, '-p', '1', '--text', '[oopmpa]'], warning('oopmpa', 'oopmap')],
  [['show', FILE, '--where', 'has:jvm'], warning('jvm', 'jvms')],
  [['show', FILE, '--where', 'has:freq'], warning('freq', 'frequency')],
  [['show', FILE, '--where', 'has:IDX'], warning('IDX', 'idx')],
  [['show', FILE, '--where', 'colour=red'], [{ message: 'No node of any phase has the property "colour".' }]],
  [['show', FILE, '-p', '1', '--text', '[oopmap] [loop]'], []],
  [['find', FILE, 'has:oopmap', '-p', '1'], []],
])('%j warns %j', (args, warnings) => {
  expect(jsonOf(...args).warnings).toEqual(warnings);
});
