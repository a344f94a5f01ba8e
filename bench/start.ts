// What every command pays before it works: Node's own start, and loading our code.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { measure, type Suite } from './measure.ts';

const RUNS = 10;

async function bareNodeSeconds(): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    await once(spawn(process.execPath, ['--eval', '0'], { stdio: 'ignore' }), 'exit');
    best = Math.min(best, (performance.now() - began) / 1000);
  }
  return best;
}

export const suite: Suite = async function* (corpus) {
  const tiny = await corpus.dump('jdk25/live-oops');
  const peer = await bareNodeSeconds();
  const commands = { '--version': ['--version'], 'list of a tiny dump': ['list', tiny] };
  for (const [name, args] of Object.entries(commands)) {
    const { seconds } = await measure(args, RUNS);
    const note = `${(1000 * seconds).toFixed(0)} ms; bare Node ${(1000 * peer).toFixed(0)} ms`;
    yield { name, value: seconds / peer, unit: '× bare Node', note };
  }
};
