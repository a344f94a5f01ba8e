import { existsSync, readFileSync } from 'node:fs';
import { CommanderError, type Command } from 'commander';
import { IdealscopeError, messageOf } from '../model/errors.ts';
import { systemError } from '../node/system-error.ts';
import { printError, printLines, table } from './output.ts';

type Load = () => Promise<{ command: Command }>;

// A command's code is loaded only when it runs, since start-up is much of the time that most take.
const COMMANDS = new Map<string, readonly [summary: string, load: Load]>([
  ['run', ['run a Java program and show its graphs', () => import('./commands/run.ts')]],
  ['list', ['list the compilations and their phases', () => import('./commands/list.ts')]],
  ['summary', ['count what the code does, or say what a patch changed', () => import('./commands/summary.ts')]],
  ['show', ['print the nodes or blocks of a phase', () => import('./commands/show.ts')]],
  ['find', ['search every phase for nodes', () => import('./commands/find.ts')]],
  ['diff', ['compare two phases or two runs', () => import('./commands/diff.ts')]],
  ['history', ['tell what happened to one node', () => import('./commands/history.ts')]],
  ['loops', ['print the loop tree, or follow a loop through the phases', () => import('./commands/loops.ts')]],
  ['explain', ["say what a node's inputs, JVM state and memory are", () => import('./commands/explain.ts')]],
  ['oopmaps', ['list the safepoints and their OOP maps', () => import('./commands/oopmaps.ts')]],
  ['spills', ['list the spill copies, hottest first', () => import('./commands/spills.ts')]],
  ['check', ['look for defects in the graphs', () => import('./commands/check.ts')]],
  ['profile', ['lay a JFR recording over the graphs', () => import('./commands/profile.ts')]],
  ['events', ["print a recording's events", () => import('./commands/events.ts')]],
  ['assert', ['check rules about the nodes, for a build', () => import('./commands/assert.ts')]],
  ['render', ['draw a phase as SVG, PNG, PDF, DOT or JSON', () => import('./commands/render.ts')]],
  ['extract', ['save chosen phases as XML, .igv or one HTML page', () => import('./commands/extract.ts')]],
]);

function version(): string {
  const manifests = ['../package.json', '../../package.json'].map((path) => new URL(path, import.meta.url));
  const manifest = manifests.find(existsSync) ?? manifests[0];
  return (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
}

async function explorerCommand(): Promise<Command> {
  const { command } = await import('./commands/explore.ts');
  const summaries = table([...COMMANDS].map(([name, [summary]]) => [name, summary]));
  const help = ['', 'Commands (each has its own --help):', ...summaries.map((line) => `  ${line}`)].join('\n');
  return command.name('idealscope').version(version()).addHelpText('after', help);
}

async function main(words: readonly string[]): Promise<void> {
  // Scripts ask for this, and it needs none of the explorer's code.
  if (words.length === 1 && words[0] === '--version') return printLines([version()]);
  const [first, ...rest] = words[0] === 'help' ? [...words.slice(1), '--help'] : words;
  const load = COMMANDS.get(first)?.[1];
  const command = load ? (await load()).command.name(`idealscope ${first}`) : await explorerCommand();
  const args = load ? rest : first === undefined ? [] : [first, ...rest];
  await command.exitOverride().showHelpAfterError(`Try ${command.name()} --help.`).parseAsync(args, { from: 'user' });
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  printError(error instanceof IdealscopeError ? error.message : `idealscope failed: ${messageOf(error)}`);
  if (process.env.IDEALSCOPE_DEBUG) console.error(error);
}

// A reader such as `head` closes the pipe when it has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(systemError('write to standard output', error));
  process.exit();
});

main(process.argv.slice(2)).catch(fail);
