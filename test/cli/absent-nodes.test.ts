import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { jsonOf } from './built.ts';

const FILE = sample('jdk25/saxpy.xml.gz');

test.each([
  [['show', FILE, '--where', 'loop(1048)'], ['node 1048, which Final Code lacks']],
  [['assert', FILE, '--where', 'is:range-check loop(1048)', '--max', '0'], ['node 1048, which Final Code lacks']],
  [['find', FILE, 'dominated(5 or id:99999)'], ['node id:99999, which no searched phase has']],
  [['show', FILE, '-p', '90', '--where', 'loop(1048)'], []],
  [['assert', FILE, '--where', '99999', '--max', '0'], []],
])('%j warns %j', (args, parts) => {
  expect(jsonOf(...args).warnings).toEqual(parts.map((part) => ({ message: expect.stringContaining(part) })));
});
