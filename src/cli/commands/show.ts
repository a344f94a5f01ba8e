import { Command, Option } from 'commander';
import { type AnnotatedPhase, listedProperties, propertyNamesOf } from '../../dialect/annotated-phase.ts';
import { immediateDominators, loopOfBlock } from '../../dialect/dominance.ts';
import { blockLabel, codeLinesOf, loopNoteOf } from '../../dialect/listing.ts';
import { dialectOf } from '../../dialect/registry.ts';
import { samplesIn } from '../../dialect/sample-shares.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { idxOf, inputsText } from '../../model/node-index.ts';
import type { NodeId, NodeRow } from '../../model/phase.ts';
import { count, oneLine } from '../../model/text.ts';
import { DEFAULT_TEMPLATE, nodeText } from '../../query/template.ts';
import { warnOfAbsentNodes } from '../absent-nodes.ts';
import { aroundOptions, nodesAround, type AroundOptions } from '../around.ts';
import { chooseCompilation, chooseNode } from '../choose.ts';
import { choosePhase } from '../choose-phase.ts';
import { annotatorOf, openProfile, profileOption } from '../open-profile.ts';
import { compilationOption, examples, jsonOption, phaseOption, textOption } from '../options.ts';
import { table } from '../output.ts';
import { run, type Result } from '../session.ts';
import { warnOfUnknownProperties } from '../unknown-properties.ts';

interface Options extends AroundOptions {
  readonly compilation?: string;
  readonly phase?: string;
  readonly node?: string;
  readonly text?: string;
  readonly where?: string;
  readonly inputs?: boolean;
  readonly properties?: boolean;
  readonly blocks?: boolean;
  readonly ideal?: boolean;
  readonly code?: boolean;
  readonly estimate?: boolean;
  readonly profile?: string;
  readonly json?: boolean;
}

async function chooseRows(graph: AnnotatedPhase, options: Options, template: string): Promise<readonly NodeRow[]> {
  const { phase } = graph;
  let rows = options.node === undefined ? phase.rows : [chooseNode(phase, options.node)];
  const around = nodesAround(phase, options);
  if (around) rows = rows.filter((row) => around.has(phase.ids[row]));
  if (options.where === undefined) return rows;
  const { findNodes, parseQuery } = await import('../../query/query.ts');
  const found = new Set(findNodes(graph, parseQuery(options.where), { template }));
  return rows.filter((row) => found.has(row));
}

function describeNode(graph: AnnotatedPhase, row: NodeRow, text: string, options: Options): string[] {
  const { phase } = graph;
  const inputs = options.inputs ? `  ${inputsText(phase, row)}` : '';
  const properties = options.properties
    ? table([...listedProperties(dialectOf(phase), phase, row)]).map((line) => `    ${line}`)
    : [];
  return [text + inputs, ...properties];
}

function showNodes(graph: AnnotatedPhase, rows: readonly NodeRow[], template: string, options: Options): Result {
  const { phase } = graph;
  const nodeOf = (row: NodeRow): object => ({
    id: phase.ids[row],
    text: nodeText(graph, row, template),
    properties: listedProperties(dialectOf(phase), phase, row),
    inputs: phase.inputs(row).map((input) => (input === null ? null : phase.ids[input])),
  });
  return {
    json: options.json ? { nodes: rows.map(nodeOf) } : {},
    lines: () => rows.flatMap((row) => describeNode(graph, row, nodeText(graph, row, template), options)),
  };
}

function showIdeal(graph: AnnotatedPhase, rows: readonly NodeRow[], template: string, options: Options): Result {
  const { phase, dialect } = graph;
  if (!dialect.nodeLineOf) throw new IdealscopeError(`--ideal is not for ${dialect.name}'s graphs. Try --inputs.`);
  const byIdx = rows.toSorted((a, b) => Number(idxOf(phase, a)) - Number(idxOf(phase, b)) || 0);
  const ideal = byIdx.flatMap((row) => dialect.nodeLineOf?.(phase, row) ?? []);
  return { json: { ...showNodes(graph, rows, template, options).json, ideal }, lines: () => ideal };
}

function showBlocks(graph: AnnotatedPhase, rows: readonly NodeRow[], template: string, options: Options): Result {
  const { phase, dialect } = graph;
  const { blocks, estimated } = dialect.controlFlow.blocksOf(phase, options);
  const chosen = new Map(rows.map((row) => [phase.ids[row], row]));
  const rowsOf = (ids: readonly NodeId[]): NodeRow[] => ids.flatMap((id) => phase.rowOf(id) ?? []);
  const idoms = immediateDominators(blocks).map((idom) => (idom === null ? null : blocks[idom].name));
  const codeOf = options.code ? codeLinesOf(dialect, phase, blocks) : undefined;
  const listed = blocks.map((block, position) => {
    const nodes = block.nodes.filter((id) => chosen.has(id));
    const loop = loopOfBlock(dialect, phase, block);
    return {
      name: block.name,
      nodes,
      successors: block.successors,
      idom: idoms[position],
      loop: loop && phase.ids[loop.head],
      samples: samplesIn(graph, rowsOf(block.nodes))?.samples,
      code: codeOf && rowsOf(nodes).map(codeOf),
    };
  });
  const textOf = (row: NodeRow): string => {
    if (!codeOf) return nodeText(graph, row, template);
    const register = dialect.backEnd?.registerOf(phase, row);
    const extras = [register && `in ${register}`, options.text && nodeText(graph, row, template)];
    return [oneLine(codeOf(row)), ...extras.filter((extra) => extra)].join('  ');
  };
  const describe = (
    { name, nodes, successors, idom, samples }: (typeof listed)[number],
    position: number,
  ): string[] => {
    if (codeOf && nodes.length === 0) return [];
    const notes = [
      idom === null ? '' : `idom ${blockLabel(idom)}`,
      loopNoteOf(dialect, phase, blocks[position]),
      samples ? `about ${count(samples, 'sample')}` : '',
    ].filter((note) => note);
    const onward = successors.length > 0 ? ` -> ${successors.map(blockLabel).join(' ')}` : '';
    return [
      blockLabel(name) + onward + (notes.length > 0 ? `  (${notes.join('; ')})` : ''),
      ...rowsOf(nodes)
        .flatMap((row) => describeNode(graph, row, textOf(row), options))
        .map((line) => `  ${line}`),
    ];
  };
  const lines = (): string[] => [...(estimated ? ['These blocks are estimated.'] : []), ...listed.flatMap(describe)];
  return { json: { blocks: listed, estimated }, lines };
}

export const command: Command = new Command()
  .description('Print the nodes of a phase, or its basic blocks.')
  .argument('<file...>', 'dumps or folders of them; - is standard input')
  .addOption(compilationOption())
  .addOption(phaseOption())
  .addOption(textOption())
  .option('-n, --node <choice>', 'only this node: an idx, or id:N')
  .option('--where <query>', 'only the nodes that a query matches')
  .option('--inputs', 'add the idx of each input')
  .option('--properties', 'add every property')
  .option('--blocks', 'group the nodes in blocks, which are estimated where the phase has none')
  .option('--code', 'list the blocks with a line for each node that says what it does')
  .addOption(
    new Option('--ideal', 'print the nodes as -XX:+PrintIdeal does').conflicts([
      'text',
      'inputs',
      'properties',
      'blocks',
      'code',
    ]),
  )
  .option('--estimate', "with --blocks or --code: ignore the dump's own blocks")
  .addOption(profileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope show dump.xml -p "Final Code" --text "[idx] [name] [oopmap]"',
      'idealscope show dump.xml -p 3 --where "name~^Store" --inputs',
      'idealscope show dump.xml -n 13 --properties',
      'idealscope show dump.xml -p 2 --around 146 --ideal',
      'idealscope show dump.xml -p "After Parsing" --blocks',
      'idealscope show dump.xml -p "Before matching" --code --where "loop(1048)"',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      if (options.estimate && !options.blocks && !options.code)
        throw new IdealscopeError('--estimate goes with --blocks.');
      const dump = await session.open(files);
      const compilation = chooseCompilation(dump, options.compilation);
      const position = choosePhase(compilation, options.phase);
      const annotate = annotatorOf(await openProfile(session, dump, options.profile));
      const graph = await annotate(compilation, await compilation.readPhase(position), position);
      const template = options.text ?? DEFAULT_TEMPLATE;
      const rows = await chooseRows(graph, options, template);
      if (options.text ?? options.where)
        await warnOfUnknownProperties(session, options, propertyNamesOf(graph), [compilation]);
      await warnOfAbsentNodes(session, options.where, [{ compilation, position }]);
      if (options.ideal) return showIdeal(graph, rows, template, options);
      return (options.blocks || options.code ? showBlocks : showNodes)(graph, rows, template, options);
    }),
  );
for (const option of aroundOptions()) command.addOption(option);
