import { methodName } from '../../diagram/outline/describe-group.ts';
import type { Dialect } from '../../dialect/dialect.ts';
import { loopTitle } from '../../dialect/loop-text.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeRow, Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import type { SceneBuilder } from './builder.ts';
import type { Style } from './scene.ts';

/** Marks the heads of loops, the starts of inlined methods and the calls among the nodes that a scene has so far. */
export function addLandmarks(scene: SceneBuilder, dialect: Dialect, phase: Phase): void {
  const bodies = new Map<NodeRow, number>();
  scene.shapes.forEach(({ kind, id }, position) => {
    const row = kind === 'node' || kind === 'row' ? phase.rowOf(id) : undefined;
    if (row !== undefined && dialect.controlFlow.isControl(phase, row)) bodies.set(row, position);
  });
  const add = (row: NodeRow, text: string, paint: Style['paint']): void => {
    const position = bodies.get(row);
    if (position === undefined) return;
    const { x, y, width, height, id, owner } = scene.shapes[position];
    const place = { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
    scene.shape('landmark', place, { id, text: oneLine(text), style: { paint }, owner });
  };

  for (const loop of dialect.loopsOf(phase).loops.toSorted((a, b) => b.counts.nodes - a.counts.nodes)) {
    if (loop.kind !== 'strip-mined outer') add(loop.head, loopTitle(loop, idxOf(phase, loop.head)), 'loop');
  }

  const topFirst = [...bodies].sort((a, b) => scene.shapes[a[1]].y - scene.shapes[b[1]].y).map(([row]) => row);
  const starts = new Map<string, { row: NodeRow; method: string; depth: number }>();
  for (const row of topFirst) {
    let path = '';
    dialect.positions
      .framesOf(phase, row)
      .toReversed()
      .forEach(({ method, bci }, depth) => {
        if (depth > 0 && method !== null && !starts.has(path + method))
          starts.set(path + method, { row, method, depth });
        path += `${bci} `;
      });
  }
  const addStarts = (test: (depth: number) => boolean): void => {
    for (const { row, method, depth } of starts.values()) if (test(depth)) add(row, methodName(method), 'method');
  };
  addStarts((depth) => depth === 1);
  for (const row of topFirst) {
    const callee = dialect.classes.calleeOf(phase, row);
    if (callee !== undefined) add(row, `call ${methodName(callee)}`, 'mixed');
  }
  addStarts((depth) => depth > 1);
}
