import { immediateDominators } from '../src/dialect/dominance.ts';
import { nodesOfLoop } from '../src/dialect/loops.ts';
import { positionsIn } from '../src/dialect/phase-positions.ts';
import { dialectOf } from '../src/dialect/registry.ts';
import type { Compilation } from '../src/model/dump.ts';
import type { Phase } from '../src/model/phase.ts';
import { count } from '../src/model/text.ts';
import { openDump } from '../src/node/open-dump.ts';
import { measure, type Row, type Suite } from './measure.ts';

/** The natural loops of the dump's own blocks, by head: the blocks that reach a back edge without passing its target. */
export function naturalLoopsOf({ blocks }: Phase): Map<string, Set<string>> {
  const idoms = immediateDominators(blocks);
  const positions = new Map(blocks.map(({ name }, position) => [name, position]));
  const predecessors = new Map(blocks.map(({ name }): [string, string[]] => [name, []]));
  for (const { name, successors } of blocks) for (const next of successors) predecessors.get(next)?.push(name);
  const loops = new Map<string, Set<string>>();
  blocks.forEach(({ name, successors }, position) => {
    for (const head of successors) {
      let above: number | null = position;
      while (above !== null && above !== positions.get(head)) above = idoms[above];
      // Every exit leads back to the first block, which is Root's.
      if (above === null || above === 0) continue;
      const body = loops.get(head) ?? new Set([head]);
      loops.set(head, body.add(name));
      for (const member of body) if (member !== head) predecessors.get(member)?.forEach((before) => body.add(before));
    }
  });
  return loops;
}

/** Whether our reducible loops, which come from the control nodes, have exactly the blocks of the natural loops. */
export function agreesWithBlocks(phase: Phase): boolean {
  const blockOf = new Map(phase.blocks.flatMap(({ name, nodes }) => nodes.map((id) => [id, name] as const)));
  const natural = naturalLoopsOf(phase);
  const { loops } = dialectOf(phase).loopsOf(phase);
  const irreducibleHeads = loops.flatMap(({ kind, head }) =>
    kind === 'irreducible' ? [blockOf.get(phase.ids[head])] : [],
  );
  const reducible = loops.filter(({ kind }) => kind !== 'irreducible');
  const sameBody = reducible.every((loop) => {
    const ours = new Set(nodesOfLoop(loop).flatMap((row) => blockOf.get(phase.ids[row]) ?? []));
    const theirs = natural.get(blockOf.get(phase.ids[loop.head]) ?? '');
    return theirs?.size === ours.size && [...ours].every((block) => theirs.has(block));
  });
  return sameBody && [...natural.keys()].filter((head) => !irreducibleHeads.includes(head)).length === reducible.length;
}

/** For each JVM state of a phase, why it cannot be decoded, or null. */
export async function undecodableStates(compilation: Compilation, position: number): Promise<(string | null)[]> {
  const dialect = dialectOf(compilation);
  const phase = await compilation.readPhase(position);
  const root = await compilation.readMethod();
  const { positionOf } = await positionsIn(dialect, compilation, position);
  const states = phase.rows.flatMap((row) => dialect.jvmStateOf(phase, row, root, positionOf(row).frames) ?? []);
  return states.map(({ undecodable }) => undecodable);
}

async function* finalCodeRows(path: string): AsyncGenerator<Row> {
  const dump = await openDump(path);
  const totals = { loops: 0, disagreeing: 0, states: 0, decoded: 0 };
  for (const compilation of dump.compilations) {
    const last = compilation.phases.at(-1);
    if (!last || last.incomplete || !/^final code/i.test(last.name)) continue;
    const phase = await compilation.readPhase(last.position);
    const states = await undecodableStates(compilation, last.position);
    totals.loops += dialectOf(phase).loopsOf(phase).loops.length;
    totals.disagreeing += Number(!agreesWithBlocks(phase));
    totals.states += states.length;
    totals.decoded += states.filter((reason) => reason === null).length;
  }
  await dump.close();
  const { loops, disagreeing, states, decoded } = totals;
  const name = "phases of big/javac whose loops are not their blocks'";
  yield { name, value: disagreeing, unit: 'phases', atMost: 0, note: count(loops, 'loop') };
  const note = `${count(states - decoded, 'state')} of ${count(states, 'state')} left`;
  yield {
    name: 'JVM states decoded at Final Code of big/javac',
    value: (100 * decoded) / states,
    unit: '%',
    atLeast: 99,
    note,
  };
}

const RUNS = 5;

export const suite: Suite = async function* (corpus) {
  const everything = await corpus.dump('big/everything');
  const show = await measure(['show', everything], RUNS);
  const loops = await measure(['loops', everything], RUNS);
  const note = `${loops.seconds.toFixed(2)} s against ${show.seconds.toFixed(2)} s`;
  yield { name: 'loops of big/everything', value: loops.seconds / show.seconds, unit: '× show', atMost: 1.5, note };
  yield* finalCodeRows(await corpus.dump('big/javac'));
};
