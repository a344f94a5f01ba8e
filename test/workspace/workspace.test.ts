import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import {
  closeTab,
  WorkspaceSchema,
  EMPTY_WORKSPACE,
  joinParts,
  openTab,
  remapWorkspace,
  savedPart,
  showTab,
  toggleSplit,
} from '../../src/workspace/workspace.ts';
import { fromStored, toStored } from '../../src/workspace/stored.ts';
import { UndoStack } from '../../app/state/undo.ts';
import { newTabState } from '../../src/workspace/tab-state.ts';

const view = (compilation: string, phase = 1) => newTabState({ compilation, phase }, '[name]');

test('whatever is opened, shown, split and closed, each pane shows a tab of its own', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('open', 'show', 'split', 'close'), fc.nat()), { maxLength: 30 });
  const check = fc.property(steps, (all) => {
    let workspace = EMPTY_WORKSPACE;
    for (const [step, choice] of all) {
      const tab = workspace.tabs[choice % workspace.tabs.length]?.id;
      if (step === 'open' || tab === undefined) workspace = openTab(workspace, view('1'));
      else
        workspace = step === 'split' ? toggleSplit(workspace) : (step === 'show' ? showTab : closeTab)(workspace, tab);
      expect(v.is(WorkspaceSchema, workspace)).toBe(true);
    }
  });
  fc.assert(check, { seed: 1 });
});

test('the parts that are saved with each compilation make the workspace again, with no script', () => {
  const workspace = {
    ...toggleSplit([view('1'), view('2', 5)].reduce(openTab, EMPTY_WORKSPACE)),
    marks: [{ node: { compilation: '2', phase: 5, id: '7' }, note: 'here' }],
  };
  expect(joinParts(['1', '2'].map((key) => savedPart(workspace, key, 'a')))).toEqual(workspace);
  const scripted = openTab(EMPTY_WORKSPACE, { ...view('1'), filters: [{ id: 'script:mine', on: true }] });
  expect(JSON.stringify(joinParts([savedPart(scripted, '1', 'a')]))).not.toContain('mine');
});

test('a tab whose compilation has no new name is closed', () => {
  const workspace = [view('1'), view('2', 5)].reduce(openTab, EMPTY_WORKSPACE);
  const kept = remapWorkspace(
    workspace,
    (place) => (place.compilation === '1' ? { compilation: '9', phase: 3 } : undefined),
    (ref) => ref,
  );
  expect(kept).toMatchObject({ tabs: [{ id: 1, view: view('9', 3) }], panes: [1] });
});

test('a workspace of version 1 opens, and others say why they do not', () => {
  const stored = `{"version":1,"panes":[1],"focus":0,"marks":[{"node":{"compilation":"1","phase":2,"id":"56"},"color":"#9fdca4"}],
    "tabs":[{"id":1,"view":{"compilation":"1","phase":2,"comparison":null,"view":"sea","raw":false,"engine":null,
    "template":"[name]","filters":[],"selection":[],"only":null,"hidden":[],"revealed":[],"moves":[{"node":{"compilation":"1","phase":2,"id":"56"},"x":1,"y":2}]}}]}`;
  const { version, ...workspace } = JSON.parse(stored);
  // The first release stored no folding, so such a tab is folded by the size of its phase.
  const tabs = [{ id: 1, view: { ...workspace.tabs[0].view, folds: null, groups: [] } }];
  expect(fromStored(stored, WorkspaceSchema)).toEqual({ value: { ...workspace, tabs } });
  expect(JSON.parse(toStored(workspace)).version).toBe(version);
  expect(fromStored(stored.replace('"version":1', '"version":2'), WorkspaceSchema)).toEqual({
    fault: 'are from a newer idealscope',
  });
  for (const damaged of [stored.slice(1), 'null', stored.replace('"panes":[1]', '"panes":[4]')])
    expect(fromStored(damaged, WorkspaceSchema)).toEqual({ fault: 'are damaged' });
});

test('a gesture is one step of undo, and none if it ends where it began', () => {
  const stack = new UndoStack<string>((a, b) => a === b);
  stack.record('', 'a', 'typing');
  stack.record('a', '', 'typing');
  expect(stack.canUndo).toBe(false);
  stack.record('', 'a', 'typing');
  stack.record('a', 'ab', 'typing');
  stack.record('ab', 'ab');
  expect([stack.undo('ab'), stack.canUndo, stack.redo('')]).toEqual(['', false, 'ab']);
});

test('an amendment outlasts undo, and leaves no step that does nothing', () => {
  const stack = new UndoStack<string>((a, b) => a === b);
  stack.record('a', 'ax');
  stack.record('ax', 'bx');
  const now = stack.amend('bx', (value) => `${value[0]}y`);
  expect([now, stack.undo(now), stack.canUndo]).toEqual(['by', 'ay', false]);
});
