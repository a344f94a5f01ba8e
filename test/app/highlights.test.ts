import { expect, test } from 'vitest';
import { contains } from '../../app/camera/camera.ts';
import { findHighlights, paintHighlights } from '../../app/canvas/highlights.ts';
import type { CanvasSurface } from '../../app/canvas/paint-scene.ts';
import type { Rectangle } from '../../src/layout/graph.ts';
import { Painter } from '../../src/render/paint.ts';
import type { Pen } from '../../src/render/surface.ts';
import { THEMES } from '../../src/render/theme.ts';
import { explore } from './fake-browser.ts';

test('from afar, neither the ring nor the lit edges of a selected node strike through its label', async () => {
  const [scene] = (await explore('jdk25/saxpy.xml.gz', 'p=4')).pane.scenes;
  const theme = THEMES.light;
  const painted: string[] = [];
  const rings: Rectangle[] = [];
  const surface = {
    viewport: { area: scene.bounds, scale: 0.3 },
    box: (box: Rectangle, _radius: number, _fill: string, pen?: Pen) =>
      pen?.color === theme.selection && rings.push(box),
    text: (text: string) => painted.push(text),
    stroke: () => painted.push('edges'),
    fill: () => {},
  } as unknown as CanvasSurface;
  const callouts = new Painter(surface, scene, theme, surface.viewport).paint();
  const highlights = findHighlights(scene, { selected: ['104'], hits: [], related: new Map() });
  paintHighlights(surface, scene, theme, [highlights], callouts);
  const label = callouts.find(({ text }) => text === 'loop 104')!;
  expect(rings.map((ring) => contains(ring, label))).toEqual([true]);
  expect(painted.lastIndexOf('loop 104')).toBeGreaterThan(painted.lastIndexOf('edges'));
});
