import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { VIEW_ACTIONS } from '../../app/actions/view.ts';
import {
  CLOSEST,
  contains,
  fitted,
  middleOf,
  READABLE,
  showing,
  visibleArea,
  within,
  zoomed,
} from '../../app/camera/camera.ts';
import { explore, type FakePage } from './fake-browser.ts';

const SIZE = { width: 800, height: 600 };
const coordinate = fc.integer({ min: -5000, max: 5000 });
const length = fc.integer({ min: 1, max: 20_000 });
const areas = fc.record({ x: coordinate, y: coordinate, width: length, height: length });
const cameras = fc.record({ x: coordinate, y: coordinate, k: fc.constantFrom(0.05, 0.5, 1, 3) });

test('fitting an area, or showing it, puts all of it on screen', () => {
  fc.assert(
    fc.property(areas, cameras, (area, camera) =>
      [fitted(area, SIZE), showing(area, camera, SIZE)].every((one) => contains(visibleArea(one, SIZE), area)),
    ),
    { seed: 1 },
  );
});

test('showing an area that is readable on screen leaves the camera alone', () => {
  const camera = { x: 0, y: 0, k: 1 };
  expect(showing({ x: 100, y: 100, width: 50, height: 20 }, camera, SIZE)).toBe(camera);
});

test('zooming keeps the middle, and stops at the closest scale', () => {
  const camera = { x: 30, y: -70, k: 2 };
  const closer = zoomed(camera, 100, SIZE);
  expect(closer.k).toBe(CLOSEST);
  expect(middleOf(visibleArea(closer, SIZE))).toEqual(middleOf(visibleArea(camera, SIZE)));
});

test('a camera is kept within a large scene, and centred on a small one', () => {
  const bounds = { x: 0, y: 0, width: 2000, height: 100 };
  expect(within(bounds, { x: -5000, y: 0, k: 1 }, SIZE)).toEqual({ x: -1200, y: 250, k: 1 });
});

function screenPlaceOf({ pane }: FakePage, label: string) {
  const [x, y] = middleOf(pane.scenes[0].shapes.find(({ text }) => text === label)!);
  const { camera } = pane.viewport;
  return [Math.round(x * camera.k + camera.x), Math.round(y * camera.k + camera.y)];
}

test('a large graph opens readably at its selection, which is held still through the phases', async () => {
  const page = await explore('jdk25/saxpy.xml.gz', 'p=2&select=2:193');
  const { viewport } = page.pane;
  expect(viewport.camera.k).toBe(READABLE);
  const place = screenPlaceOf(page, '190 StoreF');
  expect(contains({ x: 0, y: 0, ...SIZE }, { x: place[0], y: place[1], width: 0, height: 0 })).toBe(true);
  await page.do(NAVIGATION_ACTIONS.nextChange, NAVIGATION_ACTIONS.nextChange);
  expect(screenPlaceOf(page, '190 StoreF')).toEqual(place);
  await page.do(VIEW_ACTIONS.fit);
  expect(contains(visibleArea(viewport.camera, viewport.size), viewport.bounds)).toBe(true);
});
