import { FOLD_KINDS, OVERVIEW_KINDS, splitGroupKey, type FoldKind } from '../../src/model/folding.ts';
import { isClosedGroup, type Scene, type Shape } from '../../src/render/scene/scene.ts';
import { refKey, type TabState } from '../../src/workspace/tab-state.ts';
import { contains } from '../camera/camera.ts';
import { enclosuresAround, nearest, shapesOf } from '../camera/find-shapes.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { onPane, type Action } from './action.ts';

/** The oldest toggles are forgotten beyond this many. */
const MOST_TOGGLES = 200;

export const FOLD_NAMES: Readonly<Record<FoldKind, string>> = {
  loops: 'loops',
  methods: 'inlined methods',
  cold: 'cold paths',
  sections: 'sections',
};

export function isFolded({ drawn }: Pane): boolean {
  return Boolean(drawn?.folds.length);
}

/** Opens a closed group, or closes an open one. `shape` is its box, its frame or its title in one of the pane's scenes. */
export function toggleGroup(pane: Pane, scene: Scene, shape: Shape): void {
  const { view } = pane;
  if (!view) return;
  const own = scene.shapes[shape.owner];
  const opens = isClosedGroup(own);
  // The groups around it may be open only because a node was revealed, and must stay open without that node.
  const toggles = [...enclosuresAround(scene, own), own].map(({ id }): TabState['groups'][number] => {
    const { tag, anchor } = splitGroupKey(id);
    return { tag, node: pane.nodes.refsOf([anchor])[0], open: opens || id !== own.id };
  });
  const isReplaced = (old: TabState['groups'][number]): boolean =>
    toggles.some(({ tag, node }) => tag === old.tag && refKey(node) === refKey(old.node));
  const inside = new Set(scene.shapes.filter((other) => contains(own, other)).map(({ id }) => id));
  const revealed = opens ? view.revealed : view.revealed.filter((ref) => !inside.has(pane.nodes.idOf(ref) ?? ''));
  pane.viewport.heldGroup = own.id;
  pane.update({
    groups: [...view.groups.filter((old) => !isReplaced(old)), ...toggles].slice(-MOST_TOGGLES),
    revealed,
  });
}

function setFolds(pane: Pane, folds: readonly FoldKind[] | null): void {
  pane.update({ folds: folds && [...folds], moves: [] });
}

/** The closed group that holds the selected node, or else the one nearest to the middle of the view. */
function openNearest(pane: Pane): void {
  const scene = pane.scenes[pane.scenes.length - 1];
  const closed = scene.shapes.filter(isClosedGroup);
  const [holder] = pane.groupsHolding(pane.selected.slice(-1));
  const boxes = closed.filter(({ kind }) => kind === 'group');
  const shape =
    closed.find(({ id }) => id === holder) ?? nearest(boxes.length > 0 ? boxes : closed, pane.viewport.middle);
  if (shape) toggleGroup(pane, scene, shape);
}

/** The innermost open group around the selected node, or else around the middle of the view. */
function closeNearest(pane: Pane): void {
  const scene = pane.scenes[pane.scenes.length - 1];
  const [x, y] = pane.viewport.middle;
  const last = pane.selected.slice(-1);
  const [holder] = pane.groupsHolding(last);
  const chosen =
    shapesOf(scene, new Set(last)).at(0) ?? scene.shapes.find((shape) => isClosedGroup(shape) && shape.id === holder);
  const shape =
    enclosuresAround(scene, chosen ?? { x, y, width: 0, height: 0 }).at(-1) ??
    nearest(
      scene.shapes.filter(({ kind }) => kind === 'enclosure'),
      [x, y],
    );
  if (shape) toggleGroup(pane, scene, shape);
}

const canFold = ({ view }: Pane): boolean => view?.only === null && !view.comparison?.onlyChanges;

function foldBy(kind: FoldKind): Action {
  return onPane(
    `Fold ${FOLD_NAMES[kind]}, or stop folding them`,
    [],
    (pane) => {
      const now = pane.drawn?.folds ?? [];
      setFolds(
        pane,
        FOLD_KINDS.filter((other) => now.includes(other) !== (other === kind)),
      );
    },
    canFold,
  );
}

export const FOLD_ACTIONS = {
  all: onPane(
    'Unfold all, or fold into an overview',
    ['Z'],
    (pane) => setFolds(pane, isFolded(pane) ? [] : pane.drawn?.isFoldedByDefault ? null : OVERVIEW_KINDS),
    canFold,
  ),
  open: onPane('Open the nearest group', ['Enter'], openNearest, isFolded),
  close: onPane('Close the group around the selection', ['Backspace'], closeNearest, isFolded),
  reset: onPane(
    'Close the groups that were opened',
    ['Shift+Z'],
    (pane) => {
      pane.update({ groups: [], revealed: [] });
      pane.drawing.relayouts++;
    },
    isFolded,
  ),
  loops: foldBy('loops'),
  methods: foldBy('methods'),
  cold: foldBy('cold'),
  sections: foldBy('sections'),
  bySize: onPane(
    'Fold only the phases that are large',
    [],
    (pane) => setFolds(pane, null),
    ({ view }) => view?.folds !== null,
  ),
} satisfies Record<string, Action>;
