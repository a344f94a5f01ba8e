import { describe, expect, test } from 'vitest';
import { goToFrame, goToHottestIn, goToSite, goToSuccessor } from '../../app/actions/profile.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { visibleArea } from '../../app/camera/camera.ts';
import { shapesOf } from '../../app/camera/find-shapes.ts';
import { until } from '../../app/state/async.svelte.ts';
import { inliningRows } from '../../app/state/code-rows.ts';
import { overlaps } from '../../src/render/scene/scene.ts';
import { explore, FakeBrowser, type FakePage, fileOf } from './fake-browser.ts';

const DUMP = 'recordings/hot.xml.gz';
const RECORDING = 'recordings/hot.jfr.gz';

const idOnView = ({ app, view }: FakePage) => app.dumps.compilation(view.compilation)?.compileId;
const selectedLabel = ({ app }: FakePage) => app.inspection.details.value?.facts?.node.label;

/** Drops a recording, and waits until it has been joined. */
async function drop(page: FakePage, name: string) {
  const file = fileOf(name);
  await page.open(file);
  await until(() => page.app.profile.recording?.name === file.name);
  await page.settle();
}

describe('a recording', () => {
  test('that comes with a dump opens the hottest node, and sorts the compilations', async () => {
    const page = await explore([DUMP, RECORDING]);
    expect([idOnView(page), page.view.phase, page.app.workspace.current.tabs.length]).toEqual([55, 3, 1]);
    expect(page.app.profile.node.value?.positions).toMatchObject([{ samples: 443 }]);
    expect(page.app.compilationList.items.slice(0, 3).map(({ compileId }) => compileId)).toEqual([55, 68, 62]);
    expect(page.app.profile.times?.phaseTimes).toEqual([1, 2, 3].map(() => expect.any(Number)));
  });

  test('opens any sampled compilation at its hottest node, which one undo takes back', async () => {
    const page = await explore([DUMP, RECORDING]);
    await page.do((app) => goToHottestIn(app, app.compilationList.items[2]));
    expect([idOnView(page), page.pane.drawn?.title, page.pane.selected.length]).toEqual([62, 'Final Code', 1]);
    expect(page.app.profile.node.value?.positions[0].samples).toBeGreaterThan(0);
    await page.do(WINDOW_ACTIONS.undo);
    expect(idOnView(page)).toBe(55);
  });

  test('shows the hottest node of a frame readably, however far apart its nodes are', async () => {
    const page = await explore([DUMP, RECORDING]);
    await page.do((app) => goToFrame(app, { method: 'Hot.scramble' }));
    const { camera, size } = page.pane.viewport;
    const [hottest] = shapesOf(page.pane.scenes[0], new Set(page.pane.selected.slice(-1)));
    expect(page.pane.selected.length).toBeGreaterThan(10);
    expect(camera.k).toBeGreaterThan(0.4);
    expect(overlaps(hottest, visibleArea(camera, size))).toBe(true);
  });

  test('leaves the view of a link as it is', async () => {
    const page = await explore([DUMP, RECORDING], 'c=2&p=1');
    expect([idOnView(page), page.view.phase, page.app.profile.recording?.samples]).toEqual([53, 1, 1755]);
  });

  test('that is dropped on a dump is laid over it, in place of the one before', async () => {
    const page = await explore(DUMP, 'c=2&p=1');
    await drop(page, RECORDING);
    expect([idOnView(page), page.app.workspace.current.tabs.length]).toEqual([55, 2]);
    await drop(page, 'recordings/zero.jfr.gz');
    expect([idOnView(page), page.app.profile.recording?.samples]).toEqual([53, 811]);
    expect(page.app.dumps.listing.warnings.join()).toContain('Zero VM');
  });

  test('opens alone, with every type of frame', async () => {
    const page = await new FakeBrowser().visit();
    await page.open(fileOf('recordings/async.jfr.gz'));
    expect(page.app.profile.overview.value?.frameTypes).toEqual(expect.arrayContaining(['Kernel', 'C++', 'Native']));
    const frames = await page.app.reader.flameGraph(0);
    expect(frames[0]).toMatchObject({ depth: 0, samples: 2343 });
    expect(frames.find(({ label }) => label === 'read_zero')).toMatchObject({ type: 'Kernel' });
  });
});

test('a frame of the flame graph leads to its nodes, and those mark their frames', async () => {
  const page = await explore([DUMP, RECORDING]);
  const frames = await page.app.reader.flameGraph(0);
  const lambda = frames.find(({ label }) => label === 'Hot.lambda$mapped$0')!;
  await page.do((app) => goToFrame(app, { id: lambda.id }));
  expect([idOnView(page), selectedLabel(page)]).toEqual([57, expect.stringMatching(/xorI/)]);
  const marked = frames.filter(({ id }) => page.app.profile.node.value?.frames.includes(id));
  expect(marked.map(({ label }) => label)).toEqual(['Hot.mapped', 'Hot$$Lambda.applyAsInt', 'Hot.lambda$mapped$0']);
});

test('a deoptimization leads to its trap, and from there to the next compilation', async () => {
  const page = await explore([DUMP, RECORDING]);
  const site = page.app.profile.overview.value!.sites.find(({ kind }) => kind === 'deoptimization')!;
  await page.do((app) => goToSite(app, site));
  expect([idOnView(page), selectedLabel(page)]).toEqual([59, '180 CallStaticJavaDirect']);
  expect(page.app.profile.node.value?.sites).toEqual([site.index]);
  await page.do((app) => goToSuccessor(app, site));
  expect(idOnView(page)).toBe(72);
});

test("a compilation's internal events come with their phases and values", async () => {
  const page = await explore([DUMP, RECORDING], 'c=9&p=1');
  const events = await page.app.reader.internalEvents(page.view.compilation);
  expect(events.flatMap(({ value }) => value ?? [])).toEqual([140, 134, 134, 134, 134, 110, 110]);
  expect(page.app.profile.times?.eventCounts).toEqual([0, events.length, 0]);
});

test('the inlining tree, bytecodes and lines have their samples, each counted once', async () => {
  const page = await explore([DUMP, RECORDING]);
  const { methods, lines } = (await page.app.reader.codeProfile(page.app.panes.graphRef!))!;
  expect(methods.map(({ samples }) => samples)).toEqual([885, 433, 0, 443, 0]);
  expect([methods[0].atBci.get(27), methods[1].atBci.get(11)]).toEqual([443, 425]);
  expect([29, 30, 36].map((line) => lines.get('Hot.java')?.get(line))).toEqual([441, 443, 876]);
});

test('a call that was not inlined stands among the inlined ones of its caller', () => {
  const method = (name: string, depth: number, bci: number) => ({ name, shortName: name, depth, bci, file: null });
  const refused = (...bcis: number[]) => ({
    ...{ samples: 0, atBci: new Map() },
    notInlined: bcis.map((bci) => ({ bci, callee: `call${bci}`, reason: 'too big' })),
  });
  const rows = inliningRows(
    [method('root', 0, -1), method('first', 1, 5), method('second', 1, 20)],
    [refused(2, 9, 30), refused(40), refused()],
  );
  expect(rows.map(({ name }) => name)).toEqual(['root', 'call2', 'first', 'call40', 'call9', 'second', 'call30']);
});
