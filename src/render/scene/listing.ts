import type { Diagram, DiagramBlock, Figure } from '../../diagram/diagram.ts';
import type { Paint } from '../../dialect/filters.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeRow } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { mix } from '../theme.ts';
import { detailsOf, frequencyText, type Annotations } from './annotations.ts';
import type { ListedCode } from './listed-code.ts';

/** One instruction of a block's listing. */
export interface Instruction {
  readonly figure: Figure;
  readonly lines: readonly string[];
  readonly details: readonly string[];
  readonly paint: Paint;
}

const LONGEST_OPERANDS = 44;
/** Text longer than this does not push the block's column of operands further out. */
const WIDEST_COLUMN = 48;
const COLD_SPILL = '#f7e3c4';
const HOT_SPILL = '#ff6a3d';
/** A spill on the way to a trap costs nothing, and should not catch the eye. */
const LEAST_HEAT = 0.03;

/** The inputs' registers once there are any. Until then it is their `idx`, unless the line is code and has them. */
function operandsOf({ phase, dialect }: Diagram, row: NodeRow, isCode: boolean): string {
  const { backEnd } = dialect;
  const inputs = dialect.operandsOf(phase, row).filter((input) => input !== null);
  const names = backEnd?.hasRegisters(phase)
    ? inputs.flatMap((input) => (input === row ? [] : (backEnd.registerOf(phase, input) ?? [])))
    : inputs.flatMap((input) => (isCode ? [] : idxOf(phase, input)));
  const text = oneLine(names.join(', '));
  return text.length > LONGEST_OPERANDS ? `${text.slice(0, text.lastIndexOf(',', LONGEST_OPERANDS) + 1)} …` : text;
}

/** Texts that begin with a number, such as `idx`, with those numbers flush right. */
function alignedByNumber(texts: readonly string[]): string[] {
  const digits = texts.map((text) => /^\d+(?= )/.exec(text)?.[0].length ?? 0);
  const most = digits.reduce((widest, count) => Math.max(widest, count), 0);
  return texts.map((text, i) => ' '.repeat(digits[i] && most - digits[i]) + text);
}

/**
 * A block's instructions in columns: register, text, operands. A copy to or from the stack is coloured by its block's
 * frequency against `hottest`, except in a block whose colours show a recording's samples.
 */
export function listingOf(
  diagram: Diagram,
  code: ListedCode,
  block: DiagramBlock,
  hottest: number,
  annotations: Annotations,
): Instruction[] {
  const { phase } = diagram;
  const { backEnd } = diagram.dialect;
  const figures = block.figures.map((position) => diagram.figures[position]);
  const rows = figures.map(({ id }) => phase.rowOf(id) as NodeRow);
  const registers = rows.map((row) => oneLine(backEnd?.registerOf(phase, row) ?? ''));
  const registerWidth = registers.reduce((width, { length }) => Math.max(width, length && length + 2), 0);
  const codeLines = figures.map((figure) => code.lineOf(figure));
  const texts = alignedByNumber(figures.map(({ lines }, i) => codeLines[i] ?? lines[0]));
  const textWidth = texts.reduce((width, { length }) => (length > WIDEST_COLUMN ? width : Math.max(width, length)), 0);

  return figures.map((figure, i) => {
    const first = texts[i];
    const more = figure.lines.slice(1);
    const operands = operandsOf(diagram, rows[i], codeLines[i] !== undefined);
    const lines = [
      registers[i].padEnd(registerWidth) + (operands ? `${first.padEnd(textWidth)} ← ${operands}` : first),
      ...more.map((line) => ' '.repeat(registerWidth) + line),
    ];
    const kind = backEnd?.spillKindOf(phase, rows[i]);
    const spills = kind !== undefined && kind !== 'move';
    const note = spills
      ? [
          `spill ${kind === 'undecided' ? 'copy' : kind}${block.frequency === undefined ? '' : ` at freq ${frequencyText(block.frequency)}`}`,
        ]
      : [];
    const indent = ' '.repeat(Math.round((registerWidth * 7) / 6));
    const details = [...note, ...detailsOf(figure, annotations)].map((line) => indent + line);
    const heat = Math.sqrt((block.frequency ?? 0) / hottest);
    return {
      figure,
      lines,
      details,
      paint:
        spills && kind !== 'undecided' && heat >= LEAST_HEAT && !block.samples
          ? (mix(HOT_SPILL, COLD_SPILL, heat) as Paint)
          : figure.paint,
    };
  });
}
