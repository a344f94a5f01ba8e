import { expect, test } from 'vitest';
import { IS_FIREFOX } from '../../scripts/browser.ts';
import { boxes, expectBoxes, explore, heading, LARGE, phaseTitle, status } from './explorer.ts';

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

test('the readable picture folds nodes, which can be selected, and Raw shows every node', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await expect.poll(() => app.texts()).toEqual(expect.arrayContaining(['Demo::opaque', 'trap: null_check']));
  await app.clickText('P1');
  await expect.poll(() => heading(app)).toBe('11 Parm');
  await app.click('Raw');
  await expect.poll(() => boxes(app)).toHaveLength(71);
});

test('the selection survives a change of view, and each view is drawn', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.clickText('56 LoadI');
  for (const [view, text] of [
    ['Blocks', '56 LoadI'],
    ['CFG', '56 = LoadI'],
  ]) {
    await app.click(view);
    await expect.poll(() => app.texts()).toEqual(expect.arrayContaining(['B3', expect.stringContaining(text)]));
    await expect.poll(() => status(app)).toContain('1 selected · blocks are estimated');
    await expect.poll(() => heading(app)).toBe('56 LoadI');
  }
});

test('a broken graph is drawn in every view', async () => {
  const app = await explore('derived/broken-graphs.xml', '', LARGE);
  for (const phase of [2, 3, 4, 5]) {
    await app.press(']');
    for (const key of '231') {
      await app.press(key);
      expect((await app.texts()).join(), `phase ${phase}, view ${key}`).toContain('155 Region');
    }
  }
});

test('a phase that changed nothing moves nothing, and the selected node is held still', async () => {
  const app = await explore('jdk25/saxpy.xml.gz', 'p=2');
  await app.find('190');
  const before = await app.painted();
  await app.press(']');
  await expect.poll(() => phaseTitle(app)).toBe('Before Iter GVN');
  await expect.poll(() => app.painted()).toEqual(before);
  const { x, y } = await app.placeOf('190 StoreF');
  await app.press(']');
  await expect.poll(() => phaseTitle(app)).toBe('After Iter GVN');
  await expect
    .poll(() => app.placeOf('190 StoreF'))
    .toMatchObject({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
});

// Playwright cannot switch that setting in a running Firefox.
test.skipIf(IS_FIREFOX)('a step is animated unless the system asks for less motion', async () => {
  const paints = async (reducedMotion: 'reduce' | 'no-preference') => {
    const app = await explore(LIVE_OOPS, 'p=1', { reducedMotion });
    await expect.poll(() => boxes(app)).toContain('3 Start');
    await app.canvases.evaluate((canvas) => {
      let painted: unknown;
      const set = (value: unknown) => (
        (painted = value),
        (canvas.dataset.paints = `${Number(canvas.dataset.paints ?? 0) + 1}`)
      );
      Object.defineProperty(canvas, 'painted', { get: () => painted, set });
      // With the clock at rest, an animation goes on for as many frames as are waited for.
      const now = performance.now();
      performance.now = () => now;
    });
    await app.press(']');
    for (let i = 0; i < 3; i++) await app.settle();
    return Number(await app.canvases.getAttribute('data-paints'));
  };
  expect(await paints('reduce')).toBeLessThan(5);
  expect(await paints('no-preference')).toBeGreaterThan(8);
});

test('hovering gives the input numbers of the edges', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  const numbers = async () => (await app.texts()).filter((text) => /^\d$/.test(text));
  const before = await numbers();
  const { x, y } = await app.placeOf('56 LoadI');
  await app.page.mouse.move(x, y);
  await app.settle();
  await expect.poll(async () => (await numbers()).slice(before.length)).toEqual(expect.arrayContaining(['1', '2']));
});

test('pans, zooms, fits, and follows the minimap', async () => {
  const app = await explore(LIVE_OOPS, 'p=2');
  const { mouse } = app.page;
  await app.press('0');
  const zoom = () => app.page.getByRole('group', { name: 'Zoom' }).innerText();
  await expect.poll(zoom).toBe('100%');
  const [label] = (await boxes(app)).filter((text) => text.includes('Call'));
  const start = await app.placeOf(label);
  const box = (await app.canvases.boundingBox())!;
  await mouse.move(box.x + 13, box.y + 3);
  await mouse.down({ button: 'middle' });
  await mouse.move(box.x + 33, box.y + 13);
  await mouse.up({ button: 'middle' });
  await app.settle();
  await expect
    .poll(() => app.placeOf(label))
    .toMatchObject({
      x: expect.closeTo(start.x + 20, 0),
      y: expect.closeTo(start.y + 10, 0),
    });

  await app.page.getByRole('img', { name: 'Minimap' }).click({ position: { x: 30, y: 5 } });
  await app.settle();
  await expectBoxes(app, ['3 Start'], ['109 Return']);
  await mouse.move(box.x + 100, box.y + 100);
  await mouse.wheel(0, -200);
  await expect.poll(zoom).toBe('132%');
  await app.press('f');
  await expect.poll(() => app.page.getByRole('img', { name: 'Minimap' }).isVisible()).toBe(false);
});

test('holding the next-phase key queues no work', async () => {
  const app = await explore('jdk25/saxpy.xml.gz');
  const draws = await app.page.evaluate(async () => {
    let count = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.path?.[0] === 'draw') count++;
      postMessage.call(this, message, transfer as Transferable[]);
    };
    for (let i = 0; i < 104; i++) {
      dispatchEvent(new KeyboardEvent('keydown', { key: ']', repeat: true }));
      await Promise.resolve();
    }
    await new Promise((resolve) => setTimeout(resolve));
    while (document.querySelector('[aria-busy=true]')) await new Promise(requestAnimationFrame);
    return count;
  });
  // The first step is drawn at once, and of all the later ones only the last.
  expect(draws).toBe(2);
  await expect.poll(() => phaseTitle(app)).toBe('Final Code');
});

test('a large graph is painted by a worker', async () => {
  const app = await explore('jdk25/wide-index.xml.gz', 'p=99&raw=1&fold=');
  const colours = () =>
    app.canvases.evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  await expect.poll(colours).toBeGreaterThan(50);
  await app.page.evaluate(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (image: CanvasImageSource, ...place: number[]) {
      this.canvas.dataset.source = image.constructor.name;
      Reflect.apply(drawImage, this, [image, ...place]);
    };
  });
  await app.press('+');
  await expect.poll(() => app.canvases.getAttribute('data-source')).toBe('ImageBitmap');
});

test('the stub of a cut edge jumps to its other end', async () => {
  const app = await explore('jdk25/saxpy.xml.gz', 'p=2');
  await app.find('190');
  await app.press('0');
  const { x, y, width, height } = (await app.canvases.boundingBox())!;
  const onScreen = async () =>
    (await app.painted())
      .filter((one) => one.x > x && one.x < x + width && one.y > y && one.y < y + height - 160)
      .map(({ text }) => text);
  const texts = await app.texts();
  const stub = (await onScreen()).find(
    (text) => /^\d{3}$/.test(text) && !texts.some((label) => label.startsWith(`${text} `)),
  )!;
  await app.clickText(stub);
  await expect.poll(() => heading(app)).toMatch(new RegExp(`^${stub} `));
  await expect.poll(onScreen).toContain(await heading(app));
});

test('elkjs lays out on request', async () => {
  const app = await explore(LIVE_OOPS, 'p=2', LARGE);
  await app.command('lay out with elkjs');
  await expect.poll(() => status(app)).toContain('laid out by elkjs');
  await expect.poll(() => boxes(app)).toContain('56 LoadI');
});
