import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMPARE_ACTIONS, compareWithPhase } from '../../app/actions/compare.ts';
import { EXTRACT_ACTIONS } from '../../app/actions/extract.ts';
import { MARK_ACTIONS } from '../../app/actions/marks.ts';
import { goToPhase, NAVIGATION_ACTIONS } from '../../app/actions/navigation.ts';
import { WINDOW_ACTIONS } from '../../app/actions/window.ts';
import { comparePhases } from '../../src/analysis/compare-with.ts';
import { countsOf } from '../../src/compare/difference.ts';
import { compilationOf } from '../dumps.ts';
import { explore, fileOf, type FakePage } from './fake-browser.ts';

const SAMPLES = ['jdk25/socket.xml.gz', 'jdk25/fold.xml.gz', 'jdk25/live-oops.xml.gz'];
const STEPS = 45;

const pick = <Item>(items: readonly Item[], number: number) => items[number % items.length];
const somePhase = ({ app }: FakePage, number: number) => 1 + (number % Math.max(1, app.phaseList.items.length));

/** Each takes a random number. Opening and reloading start a new history of undo. */
const MOVES: Record<string, (page: FakePage, number: number) => Promise<unknown>> = {
  open: (page, number) => page.open(fileOf(pick(SAMPLES, number), 'dump.xml.gz')),
  step: (page, number) => page.do(pick([NAVIGATION_ACTIONS.nextPhase, NAVIGATION_ACTIONS.previousPhase], number)),
  jump: (page, number) => page.do((app) => goToPhase(app, somePhase(page, number))),
  select(page, number) {
    const ids = page.pane.scenes.flatMap(({ shapes }) =>
      shapes.filter(({ kind }) => kind === 'node').map(({ id }) => id),
    );
    return page.select(...(ids.length > 0 ? [pick(ids, number), pick(ids, number >> 5)] : []));
  },
  extract: (page, number) =>
    page.do(
      pick([EXTRACT_ACTIONS.extract, EXTRACT_ACTIONS.inputs, EXTRACT_ACTIONS.hide, EXTRACT_ACTIONS.showAll], number),
    ),
  colour: (page) => page.do(MARK_ACTIONS.color),
  compare: (page, number) =>
    page.do(
      pick(
        [
          COMPARE_ACTIONS.compare,
          COMPARE_ACTIONS.sideBySide,
          (app) => compareWithPhase(app, somePhase(page, number >> 2)),
        ] as Parameters<FakePage['do']>,
        number,
      ),
    ),
  split: (page, number) => page.do(pick([WINDOW_ACTIONS.split, WINDOW_ACTIONS.split, WINDOW_ACTIONS.nextTab], number)),
  undo: (page) => page.do(WINDOW_ACTIONS.undo),
  back: async (page) => page.canGoBack && page.back(),
  reload: (page) => page.reload(),
};
const COMMON = ['step', 'jump', 'select', 'select', 'extract', 'extract', 'compare'];

/** What undo restores: everything but the selection and the active pane. */
function undoable({ app }: FakePage) {
  const { tabs, panes, marks } = app.workspace.current;
  return JSON.stringify([tabs.map(({ id, view }) => [id, { ...view, selection: [], revealed: [] }]), panes, marks]);
}

function onScreen(page: FakePage) {
  const { dumps, workspace } = page.app;
  return {
    files: dumps.listing.fingerprints,
    workspace: workspace.current,
    boxes: page.boxes.toSorted(),
    selected: page.pane.selected,
  };
}

/** Holds the numbers on screen against the dump, which is read here a second time. */
async function expectTrueCounts({ app, pane, view, notices }: FakePage) {
  const { phaseCount } = app.dumps.compilation(view.compilation)!;
  const compilations = await Promise.all(SAMPLES.map(compilationOf));
  const compilation = compilations.find(({ phases }) => phases.length === phaseCount)!;
  const phase = await compilation.readPhase(view.phase);
  const { title, nodes, compared, extracted } = pane.drawn!;
  expect([title, nodes, app.phaseList.items[view.phase - 1].nodes, notices]).toEqual([
    phase.name,
    phase.size,
    phase.size,
    [],
  ]);

  const from = view.comparison && (view.comparison.phase ?? view.phase - 1);
  const difference = from
    ? await comparePhases({ compilation, position: from }, { compilation, position: view.phase })
    : undefined;
  expect(compared?.counts).toEqual(difference && countsOf(difference));
  const exists = (id: string) => phase.rowOf(id) !== undefined || compared?.removed.has(id);
  expect(pane.selected.filter(exists)).toEqual([...new Set(pane.selected)]);
  expect(extracted).toBe(pane.nodes.idsOf(view.only ?? []).filter(exists).length);
}

/** Undoes all steps, checking each state on the way, and does them again. */
async function expectUndoThrough(page: FakePage, states: readonly string[]) {
  const { workspace } = page.app;
  const seen = [undoable(page)];
  while (workspace.canUndo) seen.unshift((workspace.undo(), undoable(page)));
  expect(seen).toEqual(states);
  for (let i = 1; i < seen.length; i++) workspace.redo();
  expect(undoable(page)).toBe(states.at(-1));
  await page.settle();
}

// IDEALSCOPE_WALKS=100 takes more walks than the few that every run of the tests has time for.
const seeds = Array.from({ length: Number(process.env.IDEALSCOPE_WALKS ?? 4) }, (_, i) => i + 1);

test.each(seeds)('random walk %i keeps the counts true, and can be undone and reloaded', async (seed) => {
  const move = fc.tuple(fc.constantFrom(...Object.keys(MOVES), ...COMMON), fc.noBias(fc.nat(1 << 20)));
  const page = await explore(SAMPLES[0]);
  let states = [undoable(page)];
  let lastMove = '';
  for (const [name, number] of [...fc.sample(fc.noBias(move), { seed, numRuns: STEPS }), ['reload', 0] as const]) {
    if (name === 'open' || name === 'reload') await expectUndoThrough(page, states);
    const before = onScreen(page);
    const { openingId } = page.app.dumps;
    await MOVES[name](page, number);
    await expectTrueCounts(page);
    if (name === 'reload') expect(onScreen(page)).toEqual(before);

    const now = undoable(page);
    if (name === 'reload' || page.app.dumps.openingId !== openingId) states = [now];
    else if (name === 'undo') expect(now).toBe((states = states.slice(0, Math.max(1, states.length - 1))).at(-1));
    else if (now !== states.at(-1)) {
      // Several presses of Back in a row are one step of undo.
      if (name === 'back' && lastMove === 'back') states.pop();
      if (now !== states.at(-1)) states.push(now);
    } else continue;
    lastMove = name;
  }
});
