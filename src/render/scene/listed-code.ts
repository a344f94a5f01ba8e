import type { Diagram, DiagramBlock, Figure } from '../../diagram/diagram.ts';
import { codeLinesOf, loopNoteOf } from '../../dialect/listing.ts';
import { idxOf } from '../../model/node-index.ts';
import type { Phase } from '../../model/phase.ts';
import { oneLine, shorten } from '../../model/text.ts';
import { compileTemplate, DEFAULT_TEMPLATE, templateFor } from '../../query/template.ts';

/** What the listings of a diagram say of its nodes and blocks. */
export interface ListedCode {
  /** A figure's first line with code in place of its default text; undefined if its text does not start so. */
  lineOf(figure: Figure): string | undefined;
  loopNoteOf(block: DiagramBlock): string;
}

const LONGEST_CODE = 84;

/** An overlay is no sound graph, so code is read from `original` for every node that it has. */
export function listedCodeOf({ dialect, phase }: Diagram, original: Phase): ListedCode {
  const { blocks } = dialect.controlFlow.blocksOf(original);
  const blocksByName = new Map(blocks.map((block) => [block.name, block]));
  const ownCodeOf = codeLinesOf(dialect, original, blocks);
  const removedCodeOf = codeLinesOf(dialect, phase, []);
  const defaultTextOf = compileTemplate(templateFor(dialect, DEFAULT_TEMPLATE));
  return {
    lineOf({ id, lines: [text] }) {
      const row = phase.rowOf(id);
      if (!dialect.codeOf || row === undefined) return undefined;
      const labels = [defaultTextOf((name) => phase.property(row, name)), `${idxOf(phase, row)} ${phase.opcode(row)}`];
      const label = labels.find((one) => `${text} `.startsWith(`${one} `));
      if (label === undefined) return undefined;
      const own = original.rowOf(id);
      return (
        shorten(oneLine(own === undefined ? removedCodeOf(row) : ownCodeOf(own)), LONGEST_CODE) +
        text.slice(label.length)
      );
    },
    loopNoteOf({ name }) {
      const block = blocksByName.get(name);
      return block ? loopNoteOf(dialect, original, block) : '';
    },
  };
}
