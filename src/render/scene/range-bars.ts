import type { Pressure, BackEnd } from '../../dialect/back-end.ts';
import type { Paint } from '../../dialect/filters.ts';
import type { Rectangle } from '../../layout/graph.ts';
import type { Block, NodeId, Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { textWidth, TINY } from '../font.ts';
import type { SceneBuilder } from './builder.ts';

/** With more ranges than this, a block's bars stand close and have no labels. */
const MOST_LABELLED = 48;
const BARE_PITCH = 8;
const BAR = 3;
const MARK = 7;

/** Where a block's bars go: beside its rows, with the middle of each row that is shown. */
export interface BarArea extends Rectangle {
  readonly middles: ReadonlyMap<NodeId, number>;
  readonly owner: number;
}

/** The live ranges of one block, as a column each. */
export interface RangeBars {
  readonly width: number;
  readonly pressure: Pressure;
  draw(scene: SceneBuilder, area: BarArea, paints: ReadonlyMap<string, Paint>): void;
}

/** Undefined where the phase has no live ranges. */
export function rangeBarsOf(backEnd: BackEnd, phase: Phase, block: Block): RangeBars | undefined {
  const liveness = backEnd.blockLiveness(phase, block);
  if (!liveness) return undefined;
  const ranges = [...new Set(liveness.segments.map(({ range }) => range))];
  const labelOf = (range: string): string => oneLine(`L${range}`);
  const labelled = ranges.length <= MOST_LABELLED;
  const pitch = labelled ? Math.max(0, ...ranges.map((range) => textWidth(labelOf(range), TINY))) + 4 : BARE_PITCH;
  const columns = new Map(ranges.map((range, i) => [range, (i + 0.5) * pitch]));

  const draw: RangeBars['draw'] = (scene, { x, y, height, middles, owner }, paints) => {
    const add = (kind: 'range' | 'def' | 'use', range: string, top: number, size: number, width: number): void => {
      const place = { x: x + (columns.get(range) ?? 0) - width / 2, y: top, width, height: size };
      scene.shape(kind, place, {
        id: range,
        details: labelOf(range),
        style: { paint: paints.get(range) ?? 'data' },
        owner,
      });
    };
    // An instruction that is not shown lies where the last one before it does.
    let last = y;
    const levels = block.nodes.map((id) => (last = middles.get(id) ?? last));
    for (const { range, from, to } of liveness.segments) {
      const top = from === null ? y : levels[from];
      add('range', range, top, Math.max(BAR, (to === null ? y + height : levels[to]) - top), BAR);
    }
    for (const [id, middle] of middles) {
      const row = phase.rowOf(id);
      const { uses = [], defines } = (row === undefined ? undefined : backEnd.nodeLiveness(phase, row)) ?? {};
      for (const range of uses) if (columns.has(range)) add('use', range, middle - MARK / 2, MARK, MARK);
      if (defines !== undefined && columns.has(defines)) add('def', defines, middle - MARK / 2, MARK, MARK);
    }
    for (const [range, middle] of labelled ? columns : []) {
      const place = { x: x + middle - pitch / 2, y: y - TINY.lineHeight - 1, width: pitch, height: TINY.lineHeight };
      scene.shape('label', place, { id: range, text: labelOf(range), style: { paint: null }, owner });
    }
  };
  return { width: ranges.length * pitch, pressure: liveness.pressure, draw };
}
