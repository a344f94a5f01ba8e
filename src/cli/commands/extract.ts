import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { titleOf } from '../../model/dump.ts';
import type { Compilation, Dump } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { count } from '../../model/text.ts';
import { builtFile } from '../../node/built-files.ts';
import { writeAtomically } from '../../node/write-file.ts';
import { writePage } from '../../write/page.ts';
import { writeDump } from '../../write/write-dump.ts';
import type { DumpFormat, Selection } from '../../write/write-dump.ts';
import { chooseCompilation } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { compilationOption, examples, jsonOption, phaseOption, repeated } from '../options.ts';
import { run } from '../session.ts';
import type { Result, Session } from '../session.ts';

interface Options {
  readonly compilation?: readonly string[];
  readonly phase?: readonly string[];
  readonly output: string;
  readonly openAt?: string;
  readonly json?: boolean;
}

const FORMATS = ['xml', 'xml.gz', 'igv', 'html'] as const;

function formatOf(output: string): DumpFormat | 'html' {
  const format = FORMATS.find((ending) => output.toLowerCase().endsWith(`.${ending}`));
  if (!format) throw new IdealscopeError(`The output ${output} must end in .xml, .xml.gz, .igv or .html.`);
  return format;
}

/** In the dump's order and each once, however they were named. */
function select(dump: Dump, options: Options): Selection[] {
  const named = options.compilation?.map((choice) => chooseCompilation(dump, choice));
  const compilations = dump.compilations.filter((compilation) => named?.includes(compilation) ?? true);
  return compilations.map((compilation) => {
    const positions = options.phase?.map((choice) => choosePhaseOf(compilation, choice, compilations.length > 1));
    const all = compilation.phases.map(({ position }) => position);
    return { compilation, phases: all.filter((position) => positions?.includes(position) ?? true) };
  });
}

function choosePhaseOf(compilation: Compilation, choice: string, amongSeveral: boolean): number {
  try {
    return choosePhase(compilation, choice);
  } catch (error) {
    if (!amongSeveral || !(error instanceof IdealscopeError)) throw error;
    throw new IdealscopeError(`In compilation ${compilation.position}, ${titleOf(compilation)}: ${error.message}`);
  }
}

async function pageOf(dump: AsyncIterable<Uint8Array>, { output, openAt }: Options): Promise<string> {
  const shell = await readFile(builtFile('app/standalone.html'), 'utf8');
  const view = openAt ? `#${openAt.slice(openAt.indexOf('#') + 1)}` : '';
  return writePage(shell, await buffer(dump), basename(output).slice(0, -'.html'.length), view);
}

async function extract(files: string[], options: Options, session: Session): Promise<Result> {
  const { output } = options;
  const format = formatOf(output);
  if (options.openAt && format !== 'html') throw new IdealscopeError('--open-at needs an output that ends in .html.');
  const selections = select(await session.open(files), options);
  const total = selections.reduce((sum, { phases }) => sum + phases.length, 0);
  let written = 0;
  const dump = writeDump(selections, format === 'html' ? 'xml.gz' : format, (phase, compilation) => {
    session.progress.show('Writing', ++written / total);
    // The written file is well-formed, so nothing in it will tell.
    if (phase.incomplete) {
      session.warn(`"${phase.name}" of ${titleOf(compilation)} is incomplete, and ${output} has only that part of it.`);
    }
  });
  await writeAtomically(output, format === 'html' ? await pageOf(dump, options) : dump, files);
  const compilations = selections.map(({ compilation: { position }, phases }) => ({ position, phases }));
  const summary = `Wrote ${count(total, 'phase')} of ${count(selections.length, 'compilation')} to ${output}.`;
  return { json: { output, compilations }, lines: () => [summary] };
}

export const command: Command = new Command()
  .description('Save chosen compilations and phases as a dump that IGV reads too, or as a page with the explorer.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption().argParser(repeated))
  .addOption(phaseOption('every phase').argParser(repeated))
  .requiredOption('-o, --output <file>', 'by its ending: .xml, .xml.gz, .igv or .html')
  .option('--open-at <link>', "for .html: a link from the explorer, or its part after #, by the output's positions")
  .addOption(jsonOption())
  .addHelpText(
    'after',
    `\n-c and -p may be repeated.\n${examples(
      'idealscope extract dump.xml -c saxpy -o saxpy.xml.gz',
      'idealscope extract dump.xml -c id:12 -p "After Parsing" -p last -o bug.html',
      'idealscope extract crashed.xml -o repaired.igv',
    )}`,
  )
  .action((files: string[], options: Options) => run(options, (session) => extract(files, options, session)));
