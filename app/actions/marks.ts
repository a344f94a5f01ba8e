import type { NodeId } from '../../src/model/phase.ts';
import type { Offset } from '../../src/render/scene/displace.ts';
import { refKey, type NodeMark } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { hasSelection, onPane, type Action } from './action.ts';

export const COLORS = { red: '#f2a09b', yellow: '#fbe27a', green: '#9fdca4', blue: '#9cc7f7', purple: '#cfb0f5' };

const NUDGE = 20;

function allMarks({ workspace }: App): Map<string, NodeMark> {
  return new Map(workspace.current.marks.map((mark) => [refKey(mark.node), mark]));
}

/** A node's colour and note. They are filed under the phase in which it first got one. */
export function markOf(pane: Pane, app: App, id: NodeId, marks = allMarks(app)): NodeMark {
  const node = pane.drawn?.marks.get(id)?.node ?? pane.nodes.refsOf([id])[0];
  return marks.get(refKey(node)) ?? { node };
}

export function setMark(
  pane: Pane,
  app: App,
  ids: readonly NodeId[],
  change: Omit<NodeMark, 'node'>,
  gesture?: string,
): void {
  const marks = allMarks(app);
  for (const mark of ids.map((id) => ({ ...markOf(pane, app, id, marks), ...change })))
    marks.set(refKey(mark.node), mark);
  app.workspace.commit(
    { ...app.workspace.current, marks: [...marks.values()].filter(({ color, note }) => color || note) },
    { gesture },
  );
}

function nudge(title: string, key: string, offset: Offset): Action {
  const run = (pane: Pane): void => pane.move(pane.selected, offset);
  return onPane(title, [key], run, (pane) => hasSelection(pane) && pane.view?.view !== 'cfg');
}

function nextColor(pane: Pane, app: App): void {
  const colors = Object.values(COLORS);
  const at = colors.indexOf(markOf(pane, app, pane.selected[pane.selected.length - 1]).color ?? '');
  setMark(pane, app, pane.selected, { color: colors.at(at + 1) });
}

export const MARK_ACTIONS = {
  color: onPane('Give the selection the next colour', ['C'], nextColor, hasSelection),
  note: onPane('Write a note on the selection', ['N'], (_, { ui }) => ui.focus('note'), hasSelection),
  unmark: onPane(
    'Remove colours and notes from the selection',
    [],
    (pane, app) => setMark(pane, app, pane.selected, { color: undefined, note: undefined }),
    hasSelection,
  ),
  moveLeft: nudge('Move the selection left', 'Ctrl+Shift+←', [-NUDGE, 0]),
  moveRight: nudge('Move the selection right', 'Ctrl+Shift+→', [NUDGE, 0]),
  moveUp: nudge('Move the selection up', 'Ctrl+Shift+↑', [0, -NUDGE]),
  moveDown: nudge('Move the selection down', 'Ctrl+Shift+↓', [0, NUDGE]),
} satisfies Record<string, Action>;
