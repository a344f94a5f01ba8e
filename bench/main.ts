import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { IdealscopeError } from '../src/model/errors.ts';
import { grouped } from '../src/model/text.ts';
import { openCorpus, unpack } from './corpus.ts';
import type { Row, Suite } from './measure.ts';
import { readingRows } from './read.ts';

const SUITES = [
  'start',
  'read',
  'node-text',
  'live',
  'layout',
  'fold',
  'compare',
  'c2',
  'loops',
  'graal',
  'find',
  'summary',
  'profile',
  'explorer',
];

/** npm runs scripts in the package's folder, wherever it was started. */
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

function figure(value: number): string {
  return value >= 100 ? grouped(Math.round(value)) : String(Number(value.toPrecision(3)));
}

function judge({ value, atMost, atLeast }: Row): [target: string, verdict: string] {
  if (atMost !== undefined) return [`≤ ${figure(atMost)}`, value <= atMost ? 'met' : 'MISSED'];
  if (atLeast !== undefined) return [`≥ ${figure(atLeast)}`, value >= atLeast ? 'met' : 'MISSED'];
  return ['', ''];
}

async function print(title: string, rows: AsyncIterable<Row>): Promise<void> {
  console.log(`\n${title}`);
  for await (const row of rows) {
    const [target, verdict] = judge(row);
    const measured = `${figure(row.value).padStart(9)} ${row.unit.padEnd(10)}`;
    const cells = [row.name.padEnd(56), measured, target.padEnd(9), verdict.padEnd(6), row.note ?? ''];
    console.log(`  ${cells.join(' ')}`.trimEnd());
    if (verdict === 'MISSED') process.exitCode = 1;
  }
}

async function run(words: string[], { dumps = process.env.IDEALSCOPE_DUMPS }: { dumps?: string }): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'idealscope-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  process.on('SIGINT', () => process.exit(130));
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  const corpus = dumps && openCorpus(fromCaller(dumps), scratch);
  for (const word of words.length > 0 ? words : SUITES) {
    if (!SUITES.includes(word)) {
      await print(word, readingRows(await unpack(fromCaller(word), scratch)));
      continue;
    }
    if (!corpus) throw new IdealscopeError('Name a dump, or give the suites their folder of dumps with --dumps DIR.');
    const { suite } = (await import(`./${word}.ts`)) as { suite: Suite };
    await print(word, suite(corpus));
  }
}

const program = new Command('npm run bench --')
  .description('Times the built command against xmllint. The status is 1 if a target is missed.')
  .argument('[dump or suite...]', `any dump, for the cost of reading it, or some of: ${SUITES.join(', ')}`)
  .option('--dumps <dir>', 'the folder of dumps for the suites (default: $IDEALSCOPE_DUMPS)')
  .action(run);

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof IdealscopeError)) throw error;
  program.error(error.message, { exitCode: 2 });
});
