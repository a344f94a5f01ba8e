import { Command, Option } from 'commander';
import { comparePositions } from '../../compare/follow.ts';
import { overlay } from '../../compare/overlay.ts';
import type { Extraction } from '../../diagram/build-diagram.ts';
import { FILTERS } from '../../diagram/catalogue.ts';
import { dialectOf, annotate } from '../../dialect/registry.ts';
import type { Engine, Layout } from '../../layout/graph.ts';
import { layOut } from '../../layout/lay-out.ts';
import type { Compilation } from '../../model/dump.ts';
import { IdealscopeError } from '../../model/errors.ts';
import type { ViewMode } from '../../model/view-mode.ts';
import { watchdog } from '../../node/script-watchdog.ts';
import { writeAtomically } from '../../node/write-file.ts';
import { DEFAULT_TEMPLATE } from '../../query/template.ts';
import { drawPicture, renamed, type Picture, type PictureOptions } from '../../render/picture.ts';
import { changedNodes, comparedSubject, plainSubject, type Subject } from '../../render/subject.ts';
import { THEMES, type ThemeName } from '../../render/theme.ts';
import { pictureTitle } from '../../render/title.ts';
import { aroundOptions, nodesAround, type AroundOptions } from '../around.ts';
import { chooseCompilation, choosePhase } from '../choose.ts';
import { chooseFilters } from '../filter-choice.ts';
import { compilationOption, examples, jsonOption, phaseOption, repeated, textOption } from '../options.ts';
import { table } from '../output.ts';
import { encodePicture, formatOf } from '../picture-file.ts';
import { run, type Session } from '../session.ts';

interface Options extends AroundOptions {
  readonly output: string;
  readonly compilation?: string;
  readonly phase?: string;
  readonly text?: string;
  readonly view: ViewMode;
  readonly engine?: Engine;
  readonly raw?: boolean;
  readonly filter?: readonly string[];
  readonly without?: readonly string[];
  readonly where?: string;
  readonly frontier?: boolean;
  readonly from?: string;
  readonly onlyChanges?: boolean;
  readonly bookkeeping?: boolean;
  readonly after?: readonly string[];
  readonly theme: ThemeName;
  readonly json?: boolean;
}

async function subjectOf(compilation: Compilation, position: number, options: Options): Promise<Subject> {
  if (options.from === undefined) return plainSubject(annotate(await compilation.readPhase(position)));
  const difference = await comparePositions(
    dialectOf(compilation),
    compilation,
    choosePhase(compilation, options.from),
    position,
    options,
  );
  return comparedSubject(overlay(difference), 'overlay', options.view, annotate);
}

async function extractionOf(subject: Subject, options: Options, template: string): Promise<Extraction | undefined> {
  const { phase } = subject;
  const parts = [
    nodesAround(subject.original, options, phase),
    options.onlyChanges ? changedNodes(subject) : undefined,
  ];
  if (options.where !== undefined) {
    const { findNodes, parseQuery } = await import('../../query/query.ts');
    parts.push(findNodes(subject, parseQuery(options.where), { template }).map((row) => phase.ids[row]));
  }
  if (parts.every((part) => part === undefined)) return undefined;
  return {
    only: parts.flatMap((part) => [...(part ?? [])]),
    hidden: [],
    frontier: Boolean(options.frontier || options.onlyChanges),
  };
}

/** Lays out each phase of `--after` from the one before it, and gives the last under the ids of the phase to draw. */
async function layoutBefore(
  compilation: Compilation,
  positions: readonly number[],
  settings: PictureOptions,
): Promise<Layout | undefined> {
  let previous: Layout | undefined;
  for (const [i, position] of positions.slice(0, -1).entries()) {
    const subject = plainSubject(annotate(await compilation.readPhase(position)));
    const { layout } = await drawPicture(subject, { ...settings, previous }, layOut);
    previous = renamed(
      layout,
      (await comparePositions(dialectOf(compilation), compilation, position, positions[i + 1])).forward,
      settings.view,
    );
  }
  return previous;
}

async function draw(compilation: Compilation, position: number, options: Options, session: Session): Promise<Picture> {
  const { view, engine, raw = false, text: template = DEFAULT_TEMPLATE } = options;
  const filters = chooseFilters(options.filter ?? [], options.without ?? [], raw);
  const subject = await subjectOf(compilation, position, options);
  const extraction = await extractionOf(subject, options, template);
  const settings = { view, engine, raw, template, filters, extraction, scriptLimits: { watchdog } };
  const earlier = (options.after ?? []).map((choice) => choosePhase(compilation, choice));
  const previous = await layoutBefore(compilation, [...earlier, position], settings);
  const picture = await drawPicture(subject, { ...settings, previous }, layOut);

  const [failure] = picture.diagram.errors;
  if (failure)
    throw new IdealscopeError(
      `The filter ${failure.filter} failed${failure.line ? ` at line ${failure.line}` : ''}: ${failure.message}`,
    );
  if (picture.diagram.figures.length === 0) session.warn('There is no node to show, so the picture is empty.');
  if (engine === 'elk' && picture.layout.engine !== 'elk')
    session.warn('elkjs could not lay out this graph, so the layered engine did.');
  return picture;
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
  .option('--filter <name-or-file>', 'add a built-in filter or a script; may be repeated', repeated)
  .option('--without <name>', 'turn off a filter that is on by default; may be repeated', repeated)
  .option('--from <phase>', 'colour the differences from this phase')
  .option('--only-changes', 'with --from: only the changes and their neighbours')
  .option('--bookkeeping', 'with --from: count changes of idx and the like too')
  .option('--after <phase>', 'lay out this phase first and keep its positions; may be repeated', repeated)
  .addOption(new Option('--theme <theme>', 'the colours').choices(Object.keys(THEMES)).default('light'))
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
      'idealscope render dump.xml --from 41 -p 42 --only-changes -o change.png',
      'idealscope render dump.xml --around 13 --depth 2 --filter show-types -o call.pdf',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      const { output } = options;
      const format = formatOf(output);
      if (options.from === undefined && (options.onlyChanges || options.bookkeeping)) {
        throw new IdealscopeError('--only-changes and --bookkeeping go with --from.');
      }
      const compilation = chooseCompilation(await session.open(files), options.compilation);
      const position = choosePhase(compilation, options.phase);
      const picture = await draw(compilation, position, options, session);
      const before =
        options.from === undefined ? undefined : { compilation, position: choosePhase(compilation, options.from) };
      const look = { theme: THEMES[options.theme], title: pictureTitle({ compilation, position }, before) };
      await writeAtomically(output, encodePicture(picture, format, look, session), files);
      return { json: { output, layoutMs: picture.layoutMs }, lines: () => [] };
    }),
  );
for (const option of aroundOptions()) command.addOption(option);
