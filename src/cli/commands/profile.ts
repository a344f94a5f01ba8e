import { Command } from 'commander';
import { hotSpotsOf } from '../../analysis/profile/hot-spots.ts';
import type { Profile } from '../../analysis/profile/profile.ts';
import { reportSamples, reportSite, type SiteReport } from '../../analysis/profile/report.ts';
import type { Site } from '../../analysis/profile/sites.ts';
import { groupBy } from '../../graph/pairing.ts';
import type { Compilation } from '../../model/dump.ts';
import { qualifiedName } from '../../model/recording.ts';
import { choosePhaseOfEach, chooseProfiled, type ProfileChoice } from '../choose-profiled.ts';
import {
  type CompilationReport,
  describeCompilation,
  describeHotSpots,
  describeSites,
  describeWhereabouts,
  labelsOf,
} from '../describe/profile.ts';
import { openJoined } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, wholeNumber } from '../options.ts';
import { run } from '../session.ts';

interface Options extends ProfileChoice {
  readonly top: number;
  readonly json?: boolean;
}

/** Without -c, the text gives the positions of this many compilations. */
const DETAILED = 5;

const NOTE = 'Samples belong to a position, not to one of its nodes. A node with "?" has an inferred position.';

async function reportOn(
  profile: Profile,
  compilation: Compilation,
  phasePosition: number | null,
  ownSites: readonly Site[],
): Promise<CompilationReport & { sites: SiteReport[] }> {
  const onPhase = phasePosition === null ? null : await profile.samplesOnPhase(compilation, phasePosition);
  const samples = reportSamples(profile, compilation, onPhase);
  const sites = ownSites.map((site) => reportSite(profile, site, onPhase?.nodes));
  const named = [...samples.positions, ...sites].flatMap(({ nodes }) => nodes);
  const work = (await profile.compilerWork()).workOf(compilation);
  return { compilation, phasePosition, ...samples, ...work, sites, labels: labelsOf(onPhase?.phase ?? null, named) };
}

function jsonOf(report: CompilationReport): object {
  const { compilation, samples, unplaced, positions, unplacedPositions, compileTime, phaseTimes, failure } = report;
  return {
    ...{ position: compilation.position, name: compilation.name, compileId: compilation.compileId },
    ...{ phase: report.phasePosition, samples, unplaced, positions, unplacedPositions },
    ...{ compileTime, phaseTimes, failure },
    notInlined: report.notInlined.map((call) => ({ ...call, caller: qualifiedName(call.caller) })),
  };
}

export const command: Command = new Command()
  .description('Print what is hot in a JFR recording and, with a dump, which nodes that is.')
  .argument('<recording>', 'a .jfr file, a repository folder, or a valuebasedclasses log; - is standard input')
  .argument('[dump...]', 'dumps or folders of them')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .option('--top <number>', 'how many lines each table of the text has', wholeNumber, 10)
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope profile run.jfr',
      'idealscope profile run.jfr dump.xml',
      'idealscope profile run.jfr dump.xml -c id:55 -p "After Parsing"   # with phase times and inlining failures',
    ),
  )
  .action((file: string, dumps: string[], options: Options) =>
    run(options, async (session) => {
      const { dump, profile } = await openJoined(session, [file, ...dumps]);
      const chosen = chooseProfiled(dump, options);
      const phaseOf = choosePhaseOfEach(session, options);
      const sitesOf = groupBy(await profile.sites(), ({ place }) => place?.compilation ?? null);
      const withEvents = dump.compilations.filter((compilation) => sitesOf.has(compilation));
      const reports: (CompilationReport & { sites: SiteReport[] })[] = [];
      for (const compilation of session.walk(
        'Joining',
        chosen ? [chosen] : [...new Set([...profile.hottest, ...withEvents])],
      )) {
        reports.push(await reportOn(profile, compilation, phaseOf(compilation), sitesOf.get(compilation) ?? []));
      }
      const outside = (chosen ? [] : (sitesOf.get(null) ?? [])).map((site) => reportSite(profile, site, undefined));
      const sites = [...reports.flatMap((report) => report.sites), ...outside].sort((a, b) => b.count - a.count);
      const spots = hotSpotsOf(profile.recording);
      const { count: samples, type: sampleType } = profile.recording.samples;
      const hasDump = dump.compilations.length > 0;
      const joined = hasDump && {
        run: profile.run.kind,
        compilations: reports.map(jsonOf),
        unplaced: profile.counts.unplaced,
      };

      const detailed = chosen ? reports : reports.filter((report) => report.samples > 0).slice(0, DETAILED);
      const lines = (): string[] => [
        ...describeHotSpots(profile, spots, options.top).slice(0, chosen ? 1 : undefined),
        ...(hasDump && !chosen ? describeWhereabouts(profile, options.top) : []),
        ...detailed.flatMap((report) => describeCompilation(report, samples, options.top, chosen !== null)),
        ...(detailed.some((report) => report.samples > 0) ? ['', NOTE] : []),
        ...describeSites(sites, reports, options.top),
      ];
      return { json: { samples, sampleType, ...spots, ...joined, sites }, lines };
    }),
  );
