import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { IdealscopeError } from '../../src/model/errors.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { DumpFile } from '../../src/read/dump-file.ts';
import { dumpOf, nodeOf, read, sourceOf } from './reading.ts';

async function refusalOf(work: Promise<unknown>) {
  const error = await work.then(
    () => 'no error',
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(IdealscopeError);
  return (error as Error).message;
}

test.each<[string, string | Uint8Array]>([
  ['it is empty', ''],
  ['it is empty', '\ufeff \n'],
  ['it is a binary file', Uint8Array.of(1, 2, 0, 200)],
  ['it is not XML', 'Hello'],
  ['root is <project>', '<?xml version="1.0"?><project><group/></project>'],
  ['root is <graphml>', '<graphml><graph id="G"><node id="n0"/></graph></graphml>'],
  ['ends before its first tag', '<graphDoc'],
  ['LogCompilation', "<?xml version='1.0' encoding='UTF-8'?>\n<hotspot_log version='160 1' process='1'>"],
  ['LogCompilation', gzipSync("<hotspot_log version='160 1'>")],
  ['no node line such as "23  AddI', 'AFTER: print_ideal\n'],
  ['hs_err', '#\n# A fatal error has been detected by the Java Runtime Environment:\n'],
  ["C1's", 'begin_compilation\n  name " Demo::fold"\n'],
  ['class file', Uint8Array.of(0xca, 0xfe, 0xba, 0xbe, 0, 0)],
  ['bzip2 -dc FILE', 'BZh91AY&SY'],
  ['zip archive with no dump', zipSync({ a: Buffer.from('a'), b: Buffer.from('b') })],
  ['cut or damaged at its start', gzipSync('<graphDocument>').subarray(0, 10)],
])('says what another file is: %s', async (what, content) => {
  const message = await refusalOf(read(content));
  expect(message).toMatch(/^x\.xml is not a graph dump: .*\n.+$/);
  expect(message).toContain(what);
});

const packed = (content: string | Uint8Array, times: number): string | Uint8Array =>
  times === 0 ? content : packed(gzipSync(content), times - 1);
const long = () => 'x'.repeat(16_000_001);

test.each<[string, string, () => string | Uint8Array]>([
  ['groups', '1,000 levels', () => `<graphDocument>${'<group>'.repeat(100_000)}`],
  ['methods', '1,000 levels', () => `<graphDocument><group>${'<method><inlined>'.repeat(100_000)}`],
  ['elements', '1,000 levels', () => dumpOf('<a>'.repeat(100_000))],
  ['elements and a comment', '1,000 levels', () => dumpOf(`<!---->${'<a>'.repeat(1500)}${'</a>'.repeat(1500)}`)],
  ['a property', '16,000,000 bytes', () => nodeOf(`<p name='v'>${long()}</p>`)],
  ['an attribute', '16,000,000 bytes', () => dumpOf(`<nodes><node id='${long()}'/></nodes>`)],
  ['a comment', '16,000,000 bytes', () => `<graphDocument><!--${long()}${long()}`],
  ['nodes', '1,000,000 nodes', () => dumpOf(`<nodes>${"<node id='1'/>".repeat(1_000_001)}</nodes>`)],
  ['an index', '20,000,000 inputs', () => dumpOf("<edges><edge from='1' to='1' index='2000000000'/></edges>")],
  ['inflation', '400 bytes inflated', () => gzipSync(Buffer.alloc(1e8, ' ').fill('<graphDocument>', 0, 15))],
  ['wrappings', '4 layers', () => packed('<graphDocument>', 5)],
])('refuses %s beyond the limit', async (_, limit, content) => {
  expect(await refusalOf(read(content()))).toMatch(new RegExp(`^Cannot read x\\.xml.*beyond the limit of ${limit}`));
});

test('refuses a damaged phase that is too large for the general reader', async () => {
  expect(await refusalOf(read(dumpOf(`<!---->${' '.repeat(1e8)}`)))).toContain('100,000,000 bytes in one phase');
});

test('says so when a file shrinks after it was opened', async () => {
  const source = sourceOf(nodeOf(''));
  const file = new DumpFile(source, nodePlatform);
  await file.load();
  source.read = async () => new Uint8Array();
  expect(await refusalOf(file.compilations[0].readPhase(1))).toContain('has changed since it was opened');
});
