import { buildDiagram, type DiagramOptions } from '../../src/diagram/build-diagram.ts';
import { FILTERS } from '../../src/diagram/catalogue.ts';
import type { Diagram, Slot } from '../../src/diagram/diagram.ts';
import { annotate } from '../../src/dialect/registry.ts';
import type { Phase } from '../../src/model/phase.ts';
import { phase } from '../dumps.ts';

export const DEFAULT_FILTERS = FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);

/** `if (p < 3) return -p; else trap`, in outline. */
export const branch = phase(`
  0 Root 0 12 14 category=other
  1 Con 0 type=top dump_spec=#top category=other
  2 Start 2 0 category=mixed
  3 Parm 2 con=0 type=control category=control
  4 Parm 2 con=1 type=abIO category=other
  5 Parm 2 con=5 type=int: category=data
  6 ConI 0 type=int: dump_spec=#int:3 category=data
  7 CmpI _ 5 6 category=data
  8 Bool _ 7 dump_spec=[lt] category=data
  9 If 3 8 type=tuple: category=control
  10 IfTrue 9 con=1 type=control category=control
  11 IfFalse 9 con=0 type=control category=control
  12 Return 10 4 5 category=other
  13 CallStaticJava 11 4 1 6 category=mixed
  14 Halt 13 category=other`);

export const draw = (graph: Phase, options: Partial<DiagramOptions> = {}) =>
  buildDiagram(annotate(graph), { view: 'sea', template: '[idx] [name]', filters: [], ...options });

const labels = (slots: readonly Slot[]) => slots.map(({ folded }) => folded?.label ?? '.').join(' ');

/** Each figure as `(input slots) text (output slots)`, where a dot is a plain slot. */
export const picture = ({ figures }: Diagram) =>
  figures.map(({ inputs, lines, outputs }) => `(${labels(inputs)}) ${lines.join('/')} (${labels(outputs)})`);

/** The ids of the boxes, with a `?` after a faint one. */
export const boxes = ({ figures }: Diagram) => figures.map(({ id, faint }) => id + (faint ? '?' : '')).join(' ');

export const edges = ({ connections }: Diagram) => connections.map(({ edge }) => `${edge.from}>${edge.to}`).join(' ');

export const figure = ({ figures }: Diagram, id: string) => figures.find((one) => one.id === id)!;

export const foldedNodes = ({ figures }: Diagram) =>
  figures.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]).flatMap(({ folded }) => folded ?? []);
