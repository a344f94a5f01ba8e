import { Command } from 'commander';
import { listedProperties } from '../../dialect/annotated-phase.ts';
import { annotate, dialectOf } from '../../dialect/registry.ts';
import { IdealscopeError } from '../../model/errors.ts';
import { inputsText } from '../../model/node-index.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { DEFAULT_TEMPLATE, nodeText } from '../../query/template.ts';
import { aroundOptions, nodesAround, type AroundOptions } from '../around.ts';
import { chooseCompilation, chooseNode, choosePhase } from '../choose.ts';
import { compilationOption, examples, jsonOption, phaseOption, textOption } from '../options.ts';
import { table } from '../output.ts';
import { run, type Result } from '../session.ts';

interface Options extends AroundOptions {
  readonly compilation?: string;
  readonly phase?: string;
  readonly node?: string;
  readonly text?: string;
  readonly where?: string;
  readonly inputs?: boolean;
  readonly properties?: boolean;
  readonly blocks?: boolean;
  readonly estimate?: boolean;
  readonly json?: boolean;
}

async function chooseRows(phase: Phase, options: Options, template: string): Promise<readonly NodeRow[]> {
  let rows = options.node === undefined ? phase.rows : [chooseNode(phase, options.node)];
  const around = nodesAround(phase, options);
  if (around) rows = rows.filter((row) => around.has(phase.ids[row]));
  if (options.where === undefined) return rows;
  const { findNodes, parseQuery } = await import('../../query/query.ts');
  const found = new Set(findNodes(annotate(phase), parseQuery(options.where), { template }));
  return rows.filter((row) => found.has(row));
}

function describeNode(phase: Phase, row: NodeRow, template: string, options: Options): string[] {
  const inputs = options.inputs ? `  ${inputsText(phase, row)}` : '';
  const properties = options.properties
    ? table([...listedProperties(dialectOf(phase), phase, row)]).map((line) => `    ${line}`)
    : [];
  return [nodeText(annotate(phase), row, template) + inputs, ...properties];
}

function showNodes(phase: Phase, rows: readonly NodeRow[], template: string, options: Options): Result {
  const nodeOf = (row: NodeRow): object => ({
    id: phase.ids[row],
    text: nodeText(annotate(phase), row, template),
    properties: listedProperties(dialectOf(phase), phase, row),
    inputs: phase.inputs(row).map((input) => (input === null ? null : phase.ids[input])),
  });
  return {
    json: options.json ? { nodes: rows.map(nodeOf) } : {},
    lines: () => rows.flatMap((row) => describeNode(phase, row, template, options)),
  };
}

function showBlocks(phase: Phase, rows: readonly NodeRow[], template: string, options: Options): Result {
  const { blocks, estimated } = dialectOf(phase).controlFlow.blocksOf(phase, options);
  const chosen = new Map(rows.map((row) => [phase.ids[row], row]));
  const listed = blocks.map(({ name, nodes, successors }) => ({
    name,
    nodes: nodes.filter((id) => chosen.has(id)),
    successors,
  }));
  const title = (name: string): string => oneLine(/^\d/.test(name) ? `B${name}` : name);
  const describe = ({ name, nodes, successors }: (typeof listed)[number]): string[] => [
    title(name) + (successors.length > 0 ? ` -> ${successors.map(title).join(' ')}` : ''),
    ...nodes
      .flatMap((id) => chosen.get(id) ?? [])
      .flatMap((row) => describeNode(phase, row, template, options))
      .map((line) => `  ${line}`),
  ];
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
  .option('--estimate', "with --blocks: ignore the dump's own blocks")
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'idealscope show dump.xml -p "Final Code" --text "[idx] [name] [oopmap]"',
      'idealscope show dump.xml -p 3 --where "name~^Store" --inputs',
      'idealscope show dump.xml -n 13 --properties',
      'idealscope show dump.xml -p "After Parsing" --blocks',
    ),
  )
  .action((files: string[], options: Options) =>
    run(options, async (session) => {
      if (options.estimate && !options.blocks) throw new IdealscopeError('--estimate goes with --blocks.');
      const compilation = chooseCompilation(await session.open(files), options.compilation);
      const phase = await compilation.readPhase(choosePhase(compilation, options.phase));
      const template = options.text ?? DEFAULT_TEMPLATE;
      const rows = await chooseRows(phase, options, template);
      return (options.blocks ? showBlocks : showNodes)(phase, rows, template, options);
    }),
  );
for (const option of aroundOptions()) command.addOption(option);
