import { enforce } from '../limits.ts';
import { bounded, type JavaMethod, type Position, type SourceCodeLocation } from './values.ts';

/** One link of a position, as the file gives it. */
export interface PositionLink {
  readonly method: JavaMethod;
  readonly bci: number;
  /** The Java location, and the whole stack of a guest language, innermost first. */
  readonly locations: readonly SourceCodeLocation[];
}

/** Its text has a line for each frame, innermost first: `Fib.fib(Fib.java:17) [bci: 2] [ruby fib.rb:3 238-311]`. */
export function positionOf({ method, bci, locations }: PositionLink, caller: Position | null): Position {
  const depth = 1 + (caller?.depth ?? 0);
  enforce('frames', depth);
  const java = locations.find(({ language }) => language === 'Java');
  const guests = locations.filter((location) => location !== java);
  // Each frame repeats the guest locations of its caller, and keeps only those that it adds.
  const added = endsWith(guests, caller) ? guests.slice(0, guests.length - (caller?.guestDepth ?? 0)) : guests;
  let line = `${method.holder}.${method.name}(${java ? fileAndLine(java) : ''}) [bci: ${bci}]`;
  for (const guest of added) {
    const offsets = guest.start < 0 ? '' : ` ${guest.start}-${guest.end}`;
    line = bounded(`${line} [${guest.language} ${fileAndLine(guest)}${offsets}]`);
  }
  const text = bounded(caller ? `${line}\n${caller.text}` : line);
  return {
    kind: 'position',
    text,
    method,
    bci,
    caller,
    depth,
    guestDepth: guests.length,
    innermostGuest: guests.at(0),
  };
}

function fileAndLine({ uri, line }: SourceCodeLocation): string {
  return line > 0 ? `${uri}:${line}` : uri;
}

/** Whether the guest stack of a caller starts at its place in this one. */
function endsWith(guests: readonly SourceCodeLocation[], caller: Position | null): boolean {
  const theirs = caller?.innermostGuest;
  const ours: SourceCodeLocation | undefined = guests[guests.length - (caller?.guestDepth ?? 0)];
  return ours?.uri === theirs?.uri && ours?.line === theirs?.line && ours?.start === theirs?.start;
}
