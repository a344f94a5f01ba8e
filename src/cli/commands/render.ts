import { Command, InvalidArgumentError, Option } from 'commander';
import { drawGraph, extractionOf, type GraphPicture } from '../../analysis/picture.ts';
import type { ShownGraph } from '../../analysis/shown-graph.ts';
import type { Extraction } from '../../diagram/build-diagram.ts';
import { FILTERS } from '../../diagram/catalogue.ts';
import { propertyNamesOf } from '../../dialect/annotated-phase.ts';
import type { Engine } from '../../layout/graph.ts';
import { layOut } from '../../layout/lay-out.ts';
import type { Dump } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { FOLD_KINDS, type FoldKind } from '../../model/folding.ts';
import type { NodeId } from '../../model/phase.ts';
import type { ViewMode } from '../../model/view-mode.ts';
import { watchdog } from '../../node/script-watchdog.ts';
import { writeAtomically } from '../../node/write-file.ts';
import { DEFAULT_TEMPLATE } from '../../query/template.ts';
import { THEMES, type ThemeName } from '../../render/theme.ts';
import { warnOfAbsentNodes } from '../absent-nodes.ts';
import { aroundOptions, nodesAround, type AroundOptions } from '../around.ts';
import { chooseGraphs } from '../choose-graphs.ts';
import { chooseFilters } from '../filter-choice.ts';
import { profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, repeated, textOption } from '../options.ts';
import { table, printError } from '../output.ts';
import { encodePicture, formatOf } from '../picture-file.ts';
import { run, type Session } from '../session.ts';
import { warnOfUnknownProperties } from '../unknown-properties.ts';

interface Options extends AroundOptions {
  readonly output: string;
  readonly compilation?: string;
  readonly phase?: string;
  readonly text?: string;
  readonly view: ViewMode;
  readonly engine?: Engine;
  readonly raw?: boolean;
  readonly fold?: readonly FoldKind[];
  readonly filter?: readonly string[];
  readonly without?: readonly string[];
  readonly where?: string;
  readonly frontier?: boolean;
  readonly from?: string;
  readonly against?: string;
  readonly other?: string;
  readonly onlyChanges?: boolean;
  readonly bookkeeping?: boolean;
  readonly after?: readonly string[];
  readonly theme: ThemeName;
  readonly profile?: string;
  readonly json?: boolean;
}

async function chosenNodes(shown: ShownGraph, options: Options, template: string): Promise<Extraction | undefined> {
  const { graph, now } = shown;
  const only: (Iterable<NodeId> | undefined)[] = [nodesAround(now.phase, options, graph)];
  if (options.where !== undefined) {
    const { findNodes, parseQuery } = await import('../../query/query.ts');
    only.push(findNodes(shown.subject('sea'), parseQuery(options.where), { template }).map((row) => graph.ids[row]));
  }
  const { onlyChanges } = options;
  return extractionOf(shown, { only, onlyChanges, frontier: Boolean(options.frontier || onlyChanges) });
}

async function draw(dump: Dump, options: Options, session: Session): Promise<GraphPicture> {
  const { view, engine, raw = false, text: template = DEFAULT_TEMPLATE } = options;
  const { show, runLabels } = await chooseGraphs(session, dump, options);
  const shown = await show(options.phase, true);
  const filters = chooseFilters(options.filter ?? [], options.without ?? [], raw);
  const extraction = await chosenNodes(shown, options, template);
  const folding = { kinds: options.fold ?? [], toggles: [], groupsHiddenNodes: true };
  const landmarks = formatOf(options.output) === 'png';
  const settings = {
    folding,
    landmarks,
    view,
    engine,
    raw,
    template,
    filters,
    extraction,
    runLabels,
    scriptLimits: { watchdog, print: printError },
  };
  let after: GraphPicture | undefined;
  for (const earlier of options.after ?? [])
    after = await drawGraph(await show(earlier, false), { ...settings, after }, layOut);
  const picture = await drawGraph(shown, { ...settings, after }, layOut);
  // A filter may add properties for the template.
  const named = { where: options.where, text: options.filter ? undefined : options.text };
  await warnOfUnknownProperties(session, named, propertyNamesOf(shown.now.annotated), [shown.now.compilation]);
  const drawn = [shown.now, ...(shown.compared ? [shown.compared.before] : [])];
  const searched = drawn.map(({ compilation, ref }) => ({ compilation, position: ref.phase }));
  await warnOfAbsentNodes(session, options.where, searched);
  const [failure] = picture.diagram.errors;
  if (failure)
    throw new IdealscopeError(
      `The filter ${failure.filter} failed${failure.line ? ` at line ${failure.line}` : ''}: ${failure.message}`,
    );
  if (picture.diagram.figures.length === 0) session.warn('There is no node to show, so the picture is empty.');
  if (options.fold && extraction?.only) session.warn('Only some nodes are drawn, so --fold does nothing.');
  if (engine === 'elk' && picture.layout.engine !== 'elk')
    session.warn('elkjs could not lay out this graph, so the layered engine did.');
  return picture;
}

function foldKinds(word: string, earlier: readonly FoldKind[] = []): FoldKind[] {
  const kind = FOLD_KINDS.find((known) => known === word);
  if (!kind) throw new InvalidArgumentError(`Allowed choices are ${FOLD_KINDS.join(', ')}.`);
  return [...earlier, kind];
}

export const command: Command = new Command()
  .description('Draw a phase, or the difference between two.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .requiredOption('-o, --output <file>', 'the picture: .svg, .png, .pdf, .dot, or .json for its geometry')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .addOption(textOption())
  .addOption(
    new Option('--view <view>', 'the sea of nodes, the sea in its blocks, or a listing of each block')
      .choices(['sea', 'blocks', 'cfg'])
      .default('sea'),
  )
  .addOption(
    new Option('--engine <engine>', 'the layout engine (default: the one that suits the graph)').choices([
      'layered',
      'elk',
    ]),
  )
  .option('--raw', 'every node and edge, with nothing folded or cut')
  .option('--fold <kind>', `draw each group of a kind as one box: ${FOLD_KINDS.join(', ')}; may be repeated`, foldKinds)
  .option('--filter <name-or-file>', 'add a built-in filter or a script; may be repeated', repeated)
  .option('--without <name>', 'turn off a filter that is on by default; may be repeated', repeated)
  .option('--from <phase>', 'colour the differences from this phase')
  .option('--against <other>', 'colour the differences from these files to the dump of a later run')
  .option('--other <choice>', 'the later compilation (default: the same method in the later run)')
  .option('--only-changes', 'in a comparison: only the changes and their neighbours')
  .option('--bookkeeping', 'in a comparison: count changes of idx and the like too')
  .option('--after <phase>', 'lay out this phase first and keep its positions; may be repeated', repeated)
  .addOption(new Option('--theme <theme>', 'the colours').choices(Object.keys(THEMES)).default('light'))
  .addOption(profileOption())
  .addOption(jsonOption())
  .option('--where <query>', 'only the nodes that a query matches')
  .option('--frontier', 'with --where or --around: show their neighbours too, faintly')
  .addHelpText('after', () => {
    const filters = table(FILTERS.map(({ id, byDefault }) => [id, byDefault ? 'on by default' : '']));
    return `\nFilters:\n${filters.map((line) => `  ${line}`).join('\n')}`;
  })
  .addHelpText(
    'after',
    examples(
      'idealscope render dump.xml -p "Final Code" --view cfg -o code.svg',
      'idealscope render dump.xml --fold loops --fold cold --fold sections -o overview.svg',
      'idealscope render dump.xml --from 41 -p 42 --only-changes -o change.png',
      'idealscope render before.xml --against after.xml -c saxpy --only-changes -o patch.svg',
      'idealscope render dump.xml --around 13 --depth 2 --filter show-types -o call.pdf',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const { output } = options;
      const format = formatOf(output);
      if (
        (options.from ?? options.against ?? options.other) === undefined &&
        (options.onlyChanges || options.bookkeeping)
      ) {
        throw new IdealscopeError('--only-changes and --bookkeeping go with --from or --against.');
      }
      const picture = await draw(await session.open(files), options, session);
      const look = { theme: THEMES[options.theme], title: picture.title };
      await writeAtomically(
        output,
        encodePicture(picture, format, look, session),
        [...files, options.against ?? []].flat(),
      );
      return { json: { output, layoutMs: picture.layoutMs }, lines: () => [] };
    }),
  );
for (const option of aroundOptions()) command.addOption(option);
