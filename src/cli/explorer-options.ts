// What the two commands that start the explorer have in common.
import { InvalidArgumentError, Option } from 'commander';
import { USUAL_PORT } from '../node/server/explorer.ts';
import { wholeNumber } from './options.ts';
import { printError } from './output.ts';

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65535) throw new InvalidArgumentError('A port is at most 65535.');
  return Number(text);
}

export function portOption(): Option {
  const description = `the explorer's port; 0 is any free one (default: ${USUAL_PORT} if free)`;
  return new Option('--port <number>', description).argParser(portNumber);
}

export function noOpenOption(): Option {
  return new Option('--no-open', 'only print the address, and open no browser');
}

export function sourceOption(): Option {
  return new Option('--source <dir>', 'a folder with the Java sources, to show beside the bytecodes');
}

/** The URL has been printed, so a machine with no browser loses nothing. */
export async function openBrowser(url: string): Promise<void> {
  try {
    const { default: open } = await import('open');
    await open(url);
  } catch {
    printError('No browser could be started. Open the address yourself.');
  }
}
