import { Command, InvalidArgumentError } from 'commander';
import { builtFile } from '../../node/built-files.ts';
import { startExplorer } from '../../node/server/explorer.ts';
import type { Explorer } from '../../node/server/explorer.ts';
import { noOpenOption, openBrowser, portNumber, portOption, sourceOption } from '../explorer-options.ts';
import type { StartOptions } from '../explorer-link.ts';
import { compilationOption, examples, phaseOption } from '../options.ts';
import { printError, printLines } from '../output.ts';

interface Options extends StartOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly listen: boolean;
  readonly listenPort: number;
  readonly listenHost: string;
  readonly save?: string;
  readonly source?: string;
}

function hostName(text: string): string {
  // Node would take no name to mean every interface.
  if (text === '') throw new InvalidArgumentError('It must be an address of this machine.');
  return text;
}

function describe({ url, listening }: Explorer): string[] {
  const lines = [`The explorer is at ${url}`];
  if (listening) {
    const { host, port, otherPorts = [], folder } = listening;
    for (const { senders, port: itsPort } of [{ senders: 'JVMs', port }, ...otherPorts])
      lines.push(`Listening for ${senders} on ${host.includes(':') ? `[${host}]` : host}:${itsPort}`);
    lines.push(`What they send is saved in ${folder}`);
  }
  return [...lines, 'Stop with Ctrl+C.'];
}

async function explore(files: string[], options: Options): Promise<void> {
  const { port, source, listenHost, listenPort, save } = options;
  const choosesView = (options.compilation ?? options.phase ?? options.where) !== undefined;
  const fragment = choosesView ? await (await import('../explorer-link.ts')).fragmentFor(files, options) : '';
  const explorer = await startExplorer({
    files,
    site: builtFile('app'),
    port,
    source,
    listen: options.listen ? { host: listenHost, port: listenPort, folder: save } : undefined,
    onNotice: (message) => printError(`warning: ${message}`),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => explorer.close());
  const url = explorer.url + fragment;
  await printLines(describe({ ...explorer, url }));
  if (options.open) await openBrowser(url);
}

export const command: Command = new Command()
  .description("Explore the graphs that HotSpot's C2 compiler and Graal dump, in a browser.")
  .argument('[file...]', 'dumps or folders of them, watched as they grow; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption('with -c or --where, last'))
  .option('--where <query>', 'start with only the nodes that a query matches')
  .addOption(portOption())
  .addOption(noOpenOption())
  .option('--listen-port <number>', 'the port to which C2 sends graphs; Graal uses the next', portNumber, 4444)
  .option('--listen-host <address>', 'the address at which JVMs may connect', hostName, '127.0.0.1')
  .option('--no-listen', 'take no graphs from JVMs')
  .option('--save <dir>', 'where to save what JVMs send (default: a new temporary folder)')
  .addOption(sourceOption())
  .addHelpText(
    'after',
    examples(
      'idealscope dump.xml dump1.xml --source src',
      'idealscope --save graphs     # then run a debug JVM with -XX:PrintIdealGraphLevel=3',
      'idealscope dump.xml -c saxpy --where is:vector',
      'idealscope bug-report.tar.xz',
    ),
  )
  .action(explore);
