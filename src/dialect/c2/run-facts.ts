import type { Properties } from '../../model/phase.ts';
import type { RunFacts } from '../run-facts.ts';

// The name of any other time zone can stand for several offsets.
const DATE_TIME = /^Time: \w+ (\w+ +\d+) ([\d:]+) (\d+) (?:UTC|GMT) elapsed time: ([\d.]+) seconds/;

/** Reads the properties that JDK 25 and later give each compilation. */
export function runFactsOf(properties: Properties): RunFacts {
  const [, day, time, year, elapsed] = DATE_TIME.exec(properties.get('dateTime') ?? '') ?? [];
  const startTime = Date.parse(`${day} ${year} ${time} UTC`) - 1000 * Number(elapsed);
  const tiering = properties.get('arguments')?.match(/-XX:[+-]TieredCompilation\b/g);
  return {
    processId: properties.get('processId') ?? null,
    startTime: Number.isNaN(startTime) ? null : startTime,
    tiered: tiering ? tiering.at(-1) === '-XX:+TieredCompilation' : null,
  };
}
