import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IdealscopeError } from '../../../src/model/errors.ts';
import { qualifiedName } from '../../../src/model/recording.ts';
import { grouped } from '../../../src/model/text.ts';
import { Cursor } from '../../../src/read/jfr/cursor.ts';
import { readJfr } from '../../../src/read/jfr/jfr-recording.ts';
import { bytesOf, eventsOf, inMemory, readBytes } from './recordings.ts';

const zero = bytesOf('zero.jfr');
const chunks = bytesOf('chunks.jfr');
const longAt = (bytes: Uint8Array, at: number) => Number(Buffer.from(bytes).readBigInt64BE(at));

function withLong(bytes: Uint8Array, at: number, value: number) {
  const copy = Buffer.from(bytes);
  copy.writeBigInt64BE(BigInt(value), at);
  return copy;
}

/** Reads all of a file, and gives the recording or the clean error. Any other error fails the test. */
async function outcomeOf(bytes: Uint8Array) {
  try {
    const recording = await readBytes(bytes);
    await eventsOf(recording, ...recording.eventCounts.keys());
    return recording;
  } catch (error) {
    if (!(error instanceof IdealscopeError)) throw error;
    expect(error.message).toContain('x.jfr');
    return error;
  }
}

const varint = (value: number | bigint): number[] => {
  const rest = BigInt.asUintN(64, BigInt(value));
  const bytes = Array.from({ length: 8 }, (_, i) => Number((rest >> BigInt(7 * i)) & 0x7fn) | 0x80);
  return [...bytes, Number(rest >> 56n)];
};

type Element = [name: string, attributes: Record<string, string | number | boolean>, ...children: Element[]];

/** A file of one chunk with these types, pools and events. Numbers are written as varints, and strings in UTF-8. */
function recordingOf(types: Element[], pools: (number | bigint | string)[], events: (number | bigint)[][], back = 0) {
  const strings: string[] = [];
  const indexOf = (text: unknown) => strings.push(String(text)) - 1;
  const flatten = ([name, attributes, ...children]: Element): number[] => [
    indexOf(name),
    Object.keys(attributes).length,
    ...Object.entries(attributes).flat().map(indexOf),
    children.length,
    ...children.flatMap(flatten),
  ];
  const encode = (values: (number | bigint | string)[]) =>
    values.flatMap((value) => (typeof value === 'string' ? [3, value.length, ...Buffer.from(value)] : varint(value)));
  const record = (bytes: number[]) => [...varint(bytes.length + 9), ...bytes];
  const tree = flatten(['root', {}, ['metadata', {}, ...types]]);
  const metadata = record(encode([0, 0, 0, 0, strings.length, ...strings, ...tree]));
  const checkpoint = record([...encode([1, 0, 0, back]), 0, ...encode(pools)]);
  const bytes = Buffer.from([
    ...zero.subarray(0, 68),
    ...metadata,
    ...checkpoint,
    ...events.map(encode).flatMap(record),
  ]);
  return withLong(withLong(withLong(bytes, 8, bytes.length), 16, 68 + metadata.length), 24, 68);
}

const type = (id: number, name: string, ...fields: Element[]): Element => ['class', { id, name }, ...fields];
const field = (name: string, id: number, more = {}): Element => ['field', { name, class: id, ...more }];
const pooled = { constantPool: true };

describe('a layout that no sample has', () => {
  test('is read by its metadata: other orders, added fields, empty pools, huge keys, a new frame type', async () => {
    const key = 2n ** 63n + 1n;
    const types = [
      type(2, 'long'),
      type(3, 'java.lang.String'),
      type(4, 'jdk.types.Method', field('extra', 2), field('name', 3)),
      type(5, 'jdk.types.FrameType', field('description', 3)),
      type(6, 'jdk.types.StackFrame', field('type', 5, pooled), field('bytecodeIndex', 2), field('method', 4, pooled)),
      type(7, 'jdk.types.StackTrace', field('frames', 6, { dimension: 1 })),
      type(8, 'jdk.ExecutionSample', field('spanId', 2), field('stackTrace', 7, pooled), field('startTime', 2)),
    ];
    const pools = [4, ...[99, 0], ...[4, 2, key, 0, 'right', key + 1n, 0, 'wrong'], ...[5, 1, 1, 'Wasm']];
    const recording = await readBytes(recordingOf(types, [...pools, 7, 1, 1, 1, 1, -1, key], [[8, key, 1, 0]]));
    const [frame] = recording.framesOf(recording.samples.groups[0].stack);
    expect([qualifiedName(frame.method), frame.bci, frame.type]).toEqual(['right', -1, 'Wasm']);
    expect((await eventsOf(recording, 'jdk.ExecutionSample'))[0].fields).toEqual({ spanId: '-9223372036854775807' });
  });
});

test('a chunk and a record that are larger than what is read at a time give all their samples', async () => {
  const checkpoint = longAt(zero, 16);
  const events = zero.subarray(68 + new Cursor(zero, 68).varint(), checkpoint);
  // An event of a declared type, with more bytes than its fields need.
  const large = Buffer.alloc(17_000_000);
  large.set([...varint(large.length), ...varint(107)]);
  const added = Buffer.concat([large, ...Array<Uint8Array>(1500).fill(events)]);
  const bytes = Buffer.concat([zero.subarray(0, checkpoint), added, zero.subarray(checkpoint)]);
  const recording = await readBytes(withLong(withLong(bytes, 8, bytes.length), 16, checkpoint + added.length));
  expect([recording.samples.count, recording.warnings]).toEqual([1501 * 811, []]);
  expect(await eventsOf(recording, 'jdk.CPULoad')).toHaveLength(1501 * 4);
});

describe('a file that ends early', () => {
  test('of a killed async-profiler gives its events without stacks, and one warning', async () => {
    const { eventCounts, warnings } = await readBytes(bytesOf('async-killed.jfr'));
    expect(eventCounts.get('jdk.ActiveSetting')).toBe(25);
    expect(warnings).toEqual([{ message: expect.stringMatching(/unfinished chunk.*no stacks/) }]);
  });

  test('ignores what follows the last flush', async () => {
    const { samples, warnings } = await readBytes(Buffer.concat([bytesOf('killed.jfr'), Buffer.alloc(99, 7)]));
    expect([samples.count, warnings.length]).toEqual([1189, 1]);
  });

  test('does not hide the files that were joined to it, and several give one warning', async () => {
    const killed = [bytesOf('async-killed.jfr'), bytesOf('killed.jfr')];
    expect((await readBytes(Buffer.concat([...killed, zero]))).samples.count).toBe(1189 + 811);
    const { warnings } = await readJfr('folder', [inMemory(killed[0]), inMemory(killed[1])]);
    expect(warnings).toEqual([{ message: expect.stringContaining('1 more file ends early') }]);
  });

  test('gives every finished chunk and one warning, wherever the cut is', async () => {
    const first = longAt(chunks, 8);
    const { samples: whole } = await readBytes(chunks.subarray(0, first));
    const cuts = fc.integer({ min: first + 1, max: first + longAt(chunks, first + 8) - 1 });
    const property = fc.asyncProperty(cuts, async (cut) => {
      const { samples, warnings } = await readBytes(chunks.subarray(0, cut));
      expect(samples.count).toBeGreaterThanOrEqual(whole.count);
      expect(warnings).toEqual([{ message: expect.stringContaining(`is cut at byte ${grouped(cut)},`) }]);
    });
    await fc.assert(property, { seed: 15, numRuns: 25, examples: [[first + 1], [first + 67], [first + 69]] });
  });

  test('gives a warning or a clean error, wherever its only chunk is cut', async () => {
    const property = fc.asyncProperty(fc.nat(zero.length - 1), async (cut) => {
      const outcome = await outcomeOf(zero.subarray(0, cut));
      expect(outcome instanceof Error || outcome.warnings.length === 1).toBe(true);
    });
    await fc.assert(property, { seed: 15, numRuns: 100 });
  });
});

describe('a damaged file', () => {
  test.each(['zero.jfr', 'value-based.jfr'])('gives a recording or a clean error: %s', async (name) => {
    const bytes = bytesOf(name);
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255)), {
      minLength: 1,
      maxLength: 4,
    });
    const outcomes = new Set<boolean>();
    const property = fc.asyncProperty(changes, fc.nat(600), async (changes, inHeader) => {
      const copy = bytes.slice();
      for (const [at, value] of changes) copy[at] = value;
      copy[inHeader] = changes[0][1];
      outcomes.add((await outcomeOf(copy)) instanceof Error);
    });
    await fc.assert(property, { seed: 15, numRuns: name === 'zero.jfr' ? 300 : 40 });
    expect(outcomes.size).toBe(2);
  });

  const firstEvent = 68 + new Cursor(zero, 68).varint();
  const link = [type(2, 'Link', field('next', 2, pooled)), type(3, 'Event', field('link', 2, pooled))];

  test.each([
    ['an event of size 0', zero.with(firstEvent, 0), /at byte [\d,]+: a record has the impossible size 0/],
    ['a chunk of size 0', withLong(zero, 8, 0), /at byte 8: a chunk has the impossible size 0/],
    ['a wild offset of metadata', withLong(zero, 24, 2 ** 40), /points to metadata at offset 1099511627776/],
    ['a wild offset of constants', withLong(zero, 16, -5), /points to constants at offset -5/],
    ['a wild distance between checkpoints', recordingOf(link, [0], [], -7), /points to constants at offset/],
    ['a cyclic pool', recordingOf(link, [1, 2, 2, 1, 2, 2, 1], [[3, 1]]), /constant 1 in the pool of Link refers to/],
    ['a type that holds itself', recordingOf([type(2, 'Knot', field('inner', 2))], [0], []), /Knot contains itself/],
    ['a false count', recordingOf(link, [1, 2, 2 ** 50], []), /more items than its record has bytes/],
    ['other bytes after a chunk', Buffer.concat([zero, Buffer.from('other')]), /a chunk should start there/],
    ['the format of JDK 8', zero.with(5, 0).with(7, 9), /old format 0\.9, which Oracle's JDK 7 and 8 write/],
  ])('is refused for %s', async (_, bytes, message) => {
    expect(await outcomeOf(bytes)).toMatchObject({ message: expect.stringMatching(message) });
  });
});
