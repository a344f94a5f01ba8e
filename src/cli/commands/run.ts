import { Command, InvalidArgumentError } from 'commander';
import { builtFile } from '../../node/built-files.ts';
import { prepareLaunch, type Launch, type LaunchResult } from '../../node/launch/launch.ts';
import { noOpenOption, openBrowser, portOption, sourceOption } from '../explorer-options.ts';
import { examples, wholeNumber } from '../options.ts';
import { printError } from '../output.ts';

interface Options {
  readonly method?: string[];
  readonly level: number;
  readonly record?: boolean;
  readonly save?: string;
  readonly source?: string;
  readonly port?: number;
  readonly open: boolean;
  readonly wait?: boolean;
}

function level(text: string): number {
  if (wholeNumber(text) < 1 || Number(text) > 6) throw new InvalidArgumentError('A level is from 1 to 6.');
  return Number(text);
}

function methodPatterns(text: string, earlier: string[] = []): string[] {
  if (!/^[^\s,]+$/.test(text))
    throw new InvalidArgumentError('Write it as Demo::saxpy, or with * at either end of a name.');
  // The JVM needs a class and a method, so a bare name stands for that method of any class.
  return [...earlier, /::|\./.test(text) ? text : `*::${text}`];
}

/** Standard output belongs to the program, so all that we say goes to standard error. */
function say(message: string): void {
  printError(`idealscope: ${message}`);
}

function report({ folder, dumpsGraphs }: Launch, outcome: LaunchResult, options: Options): void {
  say(`the program ended with status ${outcome.status}.`);
  if (dumpsGraphs && !outcome.hasGraphs) {
    say(`no graphs arrived: C2 compiled ${options.method ? 'no method that --method matches' : 'nothing'}.`);
  }
  if (options.record && !outcome.hasRecording)
    say('the JVM wrote no recording, as happens when it is killed or fails.');
  if (outcome.hasGraphs || outcome.hasRecording) say(`what it made is saved in ${folder}`);
}

async function run(command: string[], options: Options): Promise<void> {
  const launch = await prepareLaunch({
    command,
    level: options.level,
    methods: options.method ?? [],
    record: options.record ?? false,
    folder: options.save,
    site: builtFile('app'),
    port: options.port,
    source: options.source,
    onNotice: (message) => printError(`warning: ${message}`),
  });
  const { explorer } = launch;
  let keepsExplorer = false;
  try {
    say(`adding ${launch.flags.join(' ')}`);
    say(`the explorer is at ${explorer.url}`);
    // A recording alone has nothing to show before the program ends.
    if (options.open && launch.dumpsGraphs) void openBrowser(explorer.url);
    const outcome = await launch.run();
    process.exitCode = outcome.status;
    const isWatched = options.wait ?? (options.open || process.stderr.isTTY === true);
    keepsExplorer = isWatched && !outcome.terminated && (outcome.hasGraphs || outcome.hasRecording);
    report(launch, outcome, options);
  } finally {
    if (!keepsExplorer) explorer.close();
  }
  if (!keepsExplorer) return;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => explorer.close());
  say(`the explorer stays open at ${explorer.url} until Ctrl+C.`);
  if (options.open && !launch.dumpsGraphs) await openBrowser(explorer.url);
}

export const command: Command = new Command()
  .description("Run a Java program with the flags that make it dump C2's graphs, and show them as they arrive.")
  .usage('[options] -- java [arguments...]')
  .argument('<command...>', 'the java launcher and its arguments, which are passed on as they are')
  .passThroughOptions()
  .option('--method <pattern>', 'dump only these methods, such as Demo::saxpy; may be repeated', methodPatterns)
  .option('--level <number>', 'how many phases to dump, from 1 to 6', level, 3)
  .option('--record', 'also make a JFR recording, and lay it over the graphs when the program ends')
  .option('--save <dir>', 'where to save the graphs and the recording (default: a new temporary folder)')
  .addOption(sourceOption())
  .addOption(portOption())
  .addOption(noOpenOption())
  .option('--wait', 'keep the explorer open after the program ends (default, unless --no-open is given in a script)')
  .option('--no-wait', 'exit when the program ends')
  .addHelpText(
    'after',
    examples(
      'idealscope run -- java -cp . Demo saxpy',
      'idealscope run --method Demo::saxpy --level 4 --record -- build/jdk/bin/java Demo.java',
      'idealscope run --no-open --no-wait --save graphs -- java -jar app.jar',
    ),
  )
  .action(run);
