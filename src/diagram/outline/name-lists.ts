// Sets the lists of names in a group's box as lines of a limited length.

/** Room for a count of the names that were left out. */
const REST = ' and 99 more'.length;

/** Names in their order after a verb, on up to `mostLines` lines. Those of the least weight are left out first. */
export function listed(verb: string, weights: ReadonlyMap<string, number>, room: number, mostLines = 1): string[] {
  const all = wrap(verb, [...weights.keys()], room);
  if (all.length <= mostLines) return all;
  const kept = new Set<string>();
  const keptLines = (): string[] =>
    wrap(
      verb,
      [...weights.keys()].filter((name) => kept.has(name)),
      room - REST,
    );
  for (const [name] of [...weights].sort((a, b) => b[1] - a[1])) {
    kept.add(name);
    if (keptLines().length <= mostLines) continue;
    kept.delete(name);
    break;
  }
  const lines = keptLines();
  return lines.with(-1, `${lines[lines.length - 1]} and ${weights.size - kept.size} more`);
}

function wrap(verb: string, names: readonly string[], room: number): string[] {
  const lines: string[] = [];
  for (const name of names) {
    const last = lines.pop();
    if (last === undefined) lines.push(`${verb} ${name}`);
    else if (last.length + name.length + 2 <= room) lines.push(`${last}, ${name}`);
    else lines.push(`${last},`, name);
  }
  return lines;
}

/** Puts a list on the last line of the one before it if both fit in `room`. */
export function packLines(lists: readonly (readonly string[])[], room: number): string[] {
  const lines: string[] = [];
  for (const list of lists) {
    const joined = `${lines.at(-1)} · ${list[0]}`;
    if (lines.length > 0 && list.length === 1 && joined.length <= room) lines[lines.length - 1] = joined;
    else lines.push(...list);
  }
  return lines;
}
