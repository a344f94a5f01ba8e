import { Command } from 'commander';
import { describeFields, type LocatedEvent, locateEvents, typesNamed } from '../../analysis/profile/events.ts';
import { largestFirst } from '../../analysis/profile/hot-spots.ts';
import { collectEvents } from '../../analysis/profile/recorded-events.ts';
import { describePlace, reportFrame } from '../../analysis/profile/report.ts';
import { describeThread } from '../../analysis/profile/sites.ts';
import { titleOf } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { isoTime, type Recording } from '../../model/recording.ts';
import { grouped, oneLine, timeSpan } from '../../model/text.ts';
import { choosePhaseOfEach, chooseProfiled, type ProfileChoice } from '../choose-profiled.ts';
import { openJoined } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, repeated, wholeNumber } from '../options.ts';
import { table } from '../output.ts';
import { run } from '../session.ts';

interface Options extends ProfileChoice {
  readonly type?: readonly string[];
  readonly stackDepth: number;
  readonly json?: boolean;
}

/** The events are held in memory in order to be sorted. */
const MOST_EVENTS = 500_000;

function jsonOf(
  { origin }: Recording,
  { event, stack, compilation, phase, step, nodes }: LocatedEvent,
  hasDump: boolean,
): object {
  const { type, start, duration, thread, fields } = event;
  return {
    ...{ type, start: isoTime(origin, start), elapsed: start, duration },
    ...{ thread: thread?.name ?? null, threadId: thread?.id ?? null, virtual: thread?.virtual ?? null },
    ...{ stack: stack.map(reportFrame), fields },
    ...(hasDump && { compilation: compilation?.position ?? null, phase, step, nodes }),
  };
}

function describe({ event, stack, compilation, phase, step, labels }: LocatedEvent, stackDepth: number): string[] {
  const { type, start, duration, thread } = event;
  const heading = [
    `${(start / 1e9).toFixed(6)} s`,
    type,
    duration > 0 && timeSpan(duration),
    thread && describeThread(thread),
  ];
  const place = compilation && [
    `in compilation ${compilation.position}, ${titleOf(compilation)}`,
    phase !== null && `phase ${phase}, ${compilation.phases[phase - 1].name}`,
    step !== null && `during ${step}`,
    labels.length > 0 && `nodes ${labels.join(', ')}`,
  ];
  const details = [
    ...describeFields(event.fields),
    ...(place ? [place.filter(Boolean).join('; ')] : []),
    ...stack
      .slice(0, stackDepth)
      .map((frame) => `at ${describePlace(reportFrame(frame))}${frame.type ? ` [${frame.type}]` : ''}`),
    ...(stack.length > stackDepth && stackDepth > 0 ? [`and ${stack.length - stackDepth} more frames`] : []),
  ];
  return [heading.filter(Boolean).join('  '), ...details.map((line) => `    ${line}`)].map(oneLine);
}

export const command: Command = new Command()
  .description(
    "Count a recording's events by type, or print those of a type with their fields and their place in a dump.",
  )
  .argument('<recording>', 'a .jfr file, a repository folder, or a valuebasedclasses log; - is standard input')
  .argument('[dump...]', 'dumps or folders of them')
  .option(
    '--type <name>',
    'print the events of this type, such as jdk.Value, Value or "Compil*"; may be repeated',
    repeated,
  )
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('--stack-depth <number>', 'how many frames of a stack the text has', wholeNumber, 5)
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope events run.jfr',
      'idealscope events run.jfr dump.xml --type jdk.Deoptimization',
      'idealscope events run.jfr dump.xml --type Value --type Text -c id:55',
    ),
  )
  .action((file: string, dumps: string[], options: Options) =>
    run(options, async (session) => {
      const { dump, profile } = await openJoined(session, [file, ...dumps]);
      const { recording } = profile;
      const chosen = chooseProfiled(dump, options);
      const types = largestFirst(recording.eventCounts);
      if (!options.type) {
        return {
          json: { types },
          lines: () => table([['events', 'type'], ...[...types].map((entry) => entry.reverse())]),
        };
      }
      const wanted = options.type.flatMap((choice) => typesNamed(recording, choice));
      const amount = [...new Set(wanted)].reduce((sum, type) => sum + (types.get(type) ?? 0), 0);
      if (amount > MOST_EVENTS) {
        const limit = `${grouped(amount)} such events, and at most ${grouped(MOST_EVENTS)} can be printed`;
        throw new IdealscopeError(`${oneLine(recording.name)} has ${limit}. Split it with \`jfr disassemble\`.`);
      }
      const all = await locateEvents(
        profile,
        await collectEvents(recording, wanted),
        choosePhaseOfEach(session, options),
      );
      const events = all.filter(({ compilation }) => !chosen || compilation === chosen);
      const hasDump = dump.compilations.length > 0;
      return {
        json: { types, events: options.json && events.map((event) => jsonOf(recording, event, hasDump)) },
        lines: () =>
          events.length > 0
            ? events.flatMap((event) => describe(event, options.stackDepth))
            : ['There is no such event.'],
      };
    }),
  );
