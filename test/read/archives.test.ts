// The files in archives/ hold the samples fold and text. zip -fz, zip -P, tar, xz and zstd made them.
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { browserPlatform } from '../../app/workers/platform.ts';
import { IdealscopeError } from '../../src/model/errors.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { checkSource, DumpFile } from '../../src/read/dump-file.ts';
import { sample } from '../dumps.ts';
import { xmlOf } from '../node/scratch.ts';
import { sourceOf } from './reading.ts';

const archive = (name: string) => readFileSync(new URL(`archives/${name}`, import.meta.url));
const join = (...parts: Uint8Array[]) => Buffer.concat(parts);
const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(~bytes[at] & 0xff, at, at + 1);

const fold = xmlOf('jdk25/fold');
const text = readFileSync(sample('jdk25/text.xml'));
const both = join(fold, text);
const large = xmlOf('jdk25/live-oops');
const xz = archive('fold.xml.xz');
const zstd = archive('fold.xml.zst');
const tar = gunzipSync(archive('two.tar.gz'));

describe.each([
  ['the command', nodePlatform],
  ['the page', browserPlatform],
])('%s', (_, platform) => {
  async function list(content: Uint8Array) {
    const file = new DumpFile(sourceOf(content), platform);
    try {
      await file.load();
      const { compilations } = file;
      const phases = compilations.flatMap(({ name, phases }) =>
        phases.filter(({ incomplete }) => !incomplete).map((phase) => `${name} ${phase.name}`),
      );
      for (const compilation of compilations) await compilation.readMethod();
      const warnings = [...file.faults, ...file.ending].map(({ message }) => message);
      return { phases, warnings, files: [...new Set(compilations.map(({ file }) => file))] };
    } finally {
      await file.close();
    }
  }

  test.each<[string, Uint8Array, Buffer]>([
    ['ZIP64', archive('two.zip'), both],
    ['tar', tar, both],
    ['tar.gz', archive('two.tar.gz'), both],
    ['tar.xz', archive('two.tar.xz'), both],
    ['xz', xz, fold],
    ['xz in two streams with padding', join(xz, Buffer.alloc(4), xz), join(fold, fold)],
    ['zstd', zstd, fold],
    ['zstd in two frames', join(zstd, zstd), join(fold, fold)],
    ['gzip with zero padding', join(gzipSync(fold), Buffer.alloc(70_000)), fold],
    ['gzip with padding between members', join(gzipSync(fold), Buffer.alloc(9), gzipSync(text)), both],
    ['a zip of compressed files', zipSync({ 'a.xz': xz, 'b.gz': gzipSync(text) }), both],
    ['a zip in a zip', zipSync({ 'a.igv': zipSync({ 'graphs.xml': fold }), 'b.xml': text }), both],
  ])('reads all of %s', async (_, packed, xml) => {
    await checkSource(sourceOf(packed), platform);
    expect(await list(packed)).toMatchObject({ phases: (await list(xml)).phases, warnings: [] });
  });

  test('names each dump by its path in the archive', async () => {
    for (const packed of [tar, archive('two.zip')]) {
      expect((await list(packed)).files).toEqual(['x.xml/fold.xml', 'x.xml/text.xml']);
    }
  });

  const gzip = gzipSync(fold);
  const largeGzip = gzipSync(large);
  const tinyXml = Buffer.from("<graphDocument><group><graph name='P'></graph></group></graphDocument>");
  const tinyGzip = gzipSync(tinyXml);
  const xzIndexSize = 4 * (xz.readUInt32LE(xz.length - 8) + 1);

  test.each<[string, Uint8Array, Buffer]>([
    ['a small gzip', flipped(tinyGzip, tinyGzip.length - 8), tinyXml],
    ['a large gzip', flipped(largeGzip, largeGzip.length - 8), large],
    ['the first member of a gzip', join(flipped(gzip, gzip.length - 8), gzipSync(text)), both],
    ['xz', flipped(xz, xz.length - 12 - xzIndexSize - 1), fold],
    ['zstd', flipped(zstd, zstd.length - 1), fold],
    ['tar.gz', flipped(archive('two.tar.gz'), archive('two.tar.gz').length - 8), both],
  ])('a wrong checksum in %s costs nothing, and gives one warning', async (_, packed, xml) => {
    const warnings = [expect.stringMatching(/cut or damaged.*wrong/)];
    expect(await list(packed)).toMatchObject({ phases: (await list(xml)).phases, warnings });
  });

  test('a cut archive gives the dumps before the cut, and one warning', async () => {
    const { phases } = await list(both);
    for (const packed of [archive('two.zip'), tar]) {
      const cut = await list(packed.subarray(0, packed.length - (packed === tar ? 20_000 : 600)));
      expect(cut.phases.length).toBeGreaterThanOrEqual((await list(fold)).phases.length);
      expect(cut).toMatchObject({
        phases: phases.slice(0, cut.phases.length),
        warnings: [expect.stringMatching(/cut/)],
      });
    }
  });

  test('an encrypted file is left out with a warning', async () => {
    expect(await list(archive('encrypted.zip'))).toMatchObject({
      files: ['x.xml/fold.xml'],
      warnings: ['Cannot read x.xml/text.xml: it is encrypted. It is left out.'],
    });
  });

  test.each(['two.zip', 'two.tar.gz', 'two.tar.xz', 'fold.xml.zst'])(
    'a cut or a corrupted byte in %s loses nothing in silence',
    async (name) => {
      const packed = archive(name);
      const { phases } = await list(packed);
      const damage = fc.asyncProperty(fc.nat(packed.length - 1), fc.boolean(), async (at, cut) => {
        const result = await list(cut ? packed.subarray(0, at) : flipped(packed, at)).catch((error: unknown) => {
          expect(error).toBeInstanceOf(IdealscopeError);
        });
        if (result?.warnings.length === 0) expect(result.phases).toEqual(phases);
      });
      await fc.assert(damage, { seed: 12, numRuns: 20 });
    },
  );
});
