import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { systemError } from '../system-error.ts';

export interface ProgramExit {
  /** The exit status as a shell gives it, which is 128 and the signal's number if a signal ended the program. */
  readonly status: number;
  /** Whether we were asked to end too. Ctrl+C is meant only for the program. */
  readonly terminated: boolean;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program with our input and output, and no shell. It is passed the first signal, and killed by the second. */
export function runProgram(program: string, args: readonly string[]): Promise<ProgramExit> {
  const child = spawn(program, args, { stdio: 'inherit' });
  const received: NodeJS.Signals[] = [];
  const passOn = (signal: NodeJS.Signals): void => void child.kill(received.push(signal) > 1 ? 'SIGKILL' : signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  return new Promise<ProgramExit>((resolve, reject) => {
    child.on('error', (error) => reject(systemError(`run ${program}`, error)));
    child.on('exit', (code, signal) => {
      const status = code ?? 128 + (signal ? constants.signals[signal] : 0);
      resolve({ status, terminated: received.some((one) => one !== 'SIGINT') });
    });
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  });
}
