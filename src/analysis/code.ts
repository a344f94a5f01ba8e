import { positionsIn, type PhasePositions } from '../dialect/phase-positions.ts';
import { pathOf, pathOfFrames, type Bytecode, type Frame } from '../dialect/positions.ts';
import type { Compilation, Method } from '../model/dump.ts';
import { oneLine } from '../model/text.ts';
import type { NodeRef } from '../workspace/tab-state.ts';
import type { LoadedPhase } from './loaded-phase.ts';
import { nodesOfLine, nodesOfMethod } from './nodes-of-code.ts';
import type { ShownGraph } from './shown-graph.ts';

/** Connects the inlining tree, its bytecodes and source lines to nodes. A method is its position in the tree's order. */

interface TreeEntry {
  readonly method: Method;
  readonly depth: number;
}

const trees = new WeakMap<Compilation, TreeEntry[]>();

export async function treeOf(compilation: Compilation): Promise<TreeEntry[]> {
  const known = trees.get(compilation);
  if (known) return known;
  const root = await compilation.readMethod();
  const tree: TreeEntry[] = [];
  const waiting = root ? [{ method: root, depth: 0 }] : [];
  for (let next; (next = waiting.pop());) {
    tree.push(next);
    for (const method of next.method.inlined.toReversed()) waiting.push({ method, depth: next.depth + 1 });
  }
  if (root) trees.set(compilation, tree);
  return tree;
}

function positionsOf({ dialect, compilation, ref }: LoadedPhase): Promise<PhasePositions> {
  return positionsIn(dialect, compilation, ref.phase);
}

export interface MethodRow {
  readonly name: string;
  readonly shortName: string;
  readonly bci: number;
  readonly depth: number;
  readonly file: string | null;
}

export async function methods(shown: ShownGraph): Promise<MethodRow[]> {
  const { now } = shown;
  return (await treeOf(now.compilation)).map(({ method, depth }) => ({
    name: oneLine(method.name),
    shortName: oneLine(method.shortName || method.name),
    bci: method.bci,
    depth,
    file: now.dialect.positions.sourceFileOf(method),
  }));
}

export interface Listing {
  readonly instructions: readonly Bytecode[];
  /** How many nodes each instruction and each line of the method's file has, with those of what is inlined there. */
  readonly nodesAtBci: ReadonlyMap<number, number>;
  readonly nodesAtLine: ReadonlyMap<number, number>;
}

export async function listing(shown: ShownGraph, position: number): Promise<Listing | null> {
  const { now } = shown;
  const positions = await positionsOf(now);
  const tree = await treeOf(now.compilation);
  const method = tree.at(position)?.method;
  if (!method) return null;
  const nodesAtBci = new Map<number, number>();
  const nodesAtLine = new Map<number, number>();
  const file = positions.sourceFileOf(method);
  const isInFile = (one: Method): boolean => positions.sourceFileOf(one) === file;
  for (const row of now.phase.rows) {
    const path = pathOf(positions, tree[0].method, now.phase, row);
    const lines = path.flatMap((one) => (one.line !== null && isInFile(one.method) ? one.line : []));
    for (const line of new Set(lines)) nodesAtLine.set(line, (nodesAtLine.get(line) ?? 0) + 1);
    const step = path.find((one) => one.method === method);
    if (!step) continue;
    nodesAtBci.set(step.bci, (nodesAtBci.get(step.bci) ?? 0) + 1);
  }
  return { instructions: positions.parseBytecodes(method.bytecodes), nodesAtBci, nodesAtLine };
}

/** One level of a node's way down the tree. */
export interface CodeStep {
  readonly method: number;
  readonly bci: number;
  readonly line: number | null;
}

export async function codePath(shown: ShownGraph, ref: NodeRef): Promise<CodeStep[]> {
  const tree = await treeOf(shown.now.compilation);
  const [id] = await shown.idsOf([ref]);
  const [loaded, own] = shown.homeOf(id ?? '');
  const row = loaded.phase.rowOf(own);
  if (row === undefined || tree.length === 0) return [];
  return pathOf(await positionsOf(loaded), tree[0].method, loaded.phase, row).map((step) => ({
    ...step,
    method: tree.findIndex(({ method }) => method === step.method),
  }));
}

/** The place in the tree of the first of some frames, of which the others are its callers. */
export async function stepOfFrames({ now }: ShownGraph, frames: readonly Frame[]): Promise<CodeStep | undefined> {
  const tree = await treeOf(now.compilation);
  const step = tree.length > 0 ? pathOfFrames(now.dialect.positions, tree[0].method, frames).at(-1) : undefined;
  return step && { ...step, method: tree.findIndex(({ method }) => method === step.method) };
}

/** A whole method, one of its instructions, or a line of its file. */
export interface CodePlace {
  readonly method: number;
  readonly bci?: number;
  readonly line?: number;
}

export async function nodesOfCode(shown: ShownGraph, { method: position, bci, line }: CodePlace): Promise<NodeRef[]> {
  const { now } = shown;
  const tree = await treeOf(now.compilation);
  const root = tree[0].method;
  const method = tree[position].method;
  const positions = await positionsOf(now);
  const rows =
    line === undefined
      ? nodesOfMethod(root, now.phase, method, bci, positions)
      : nodesOfLine(root, now.phase, positions.sourceFileOf(method) ?? '', line, positions);
  return rows.map((row) => ({ ...now.ref, id: now.phase.ids[row] }));
}
