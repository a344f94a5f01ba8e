// What the words mean by which options and rules name compilations. It needs no dialect, so `list` loads none.
import type { Compilation } from '../model/dump.ts';

/** Graphs that nodes carry are taken only when they are asked for by name or position. */
export function withoutNested(compilations: readonly Compilation[]): Compilation[] {
  return compilations.filter(({ nested }) => !nested);
}

/** Those that hold a method's code, or all if none does. A Truffle function's AST and call tree have its name too. */
export function preferringCode(compilations: readonly Compilation[]): readonly Compilation[] {
  const code = compilations.filter(({ onlyTrees }) => !onlyTrees);
  return code.length > 0 ? code : compilations;
}

/** The compilations that a position, `id:N` or a part of a method's name stands for. */
export function compilationsNamed(all: readonly Compilation[], choice: string): readonly Compilation[] {
  if (/^\d+$/.test(choice)) return all.filter(({ position }) => position === Number(choice));
  if (/^id:\d+$/.test(choice)) return all.filter(({ compileId }) => compileId === Number(choice.slice(3)));
  // Compile commands and `jvms` spell a method as Class::method.
  const part = choice.replaceAll('::', '.');
  const exact = all.filter(({ name }) => name?.includes(part));
  if (exact.length > 0) return exact;
  const has = (name: string | null): boolean => name?.toLowerCase().includes(part.toLowerCase()) ?? false;
  const loose = all.filter(({ name }) => has(name));
  return loose.length > 0 ? loose : withoutNested(all).filter(({ folders }) => folders.some(has));
}
