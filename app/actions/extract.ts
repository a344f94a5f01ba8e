import type { Expansion } from '../../src/diagram/neighbours.ts';
import type { NodeId } from '../../src/model/phase.ts';
import type { NodeRef } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { hasSelection, onPane, type Action } from './action.ts';

function without(pane: Pane, refs: readonly NodeRef[], ids: readonly NodeId[]): NodeRef[] {
  const unwanted = new Set<NodeId | null | undefined>(ids);
  return refs.filter((ref) => !unwanted.has(pane.nodes.idOf(ref)));
}

/** Shows only these nodes and their frontier. */
export function extract(pane: Pane, ids: readonly NodeId[]): void {
  pane.update({ only: pane.nodes.refsOf(ids), hidden: [], revealed: [], moves: [] });
}

function addToExtraction(pane: Pane, ids: readonly NodeId[], selection = pane.view?.selection ?? []): void {
  const { only, hidden = [] } = pane.view ?? {};
  const kept = without(pane, only ?? [], ids);
  pane.update({ only: [...kept, ...pane.nodes.refsOf(ids)], hidden: without(pane, hidden, ids), selection, moves: [] });
}

/** As in IGV: extracts a node, adds one of the frontier, or takes an extracted one out. */
export function toggleExtracted(pane: Pane, id: NodeId): void {
  const only = pane.view?.only;
  if (!only || !pane.nodes.idsOf(only).includes(id)) return addToExtraction(pane, [id]);
  const rest = without(pane, only, [id]);
  pane.update({ only: rest.length > 0 ? rest : null, moves: [] });
}

/** Adds what is around the selection to the extraction, and selects it so that the next call goes further. */
export async function expandSelection(pane: Pane, { reader }: App, expansion: Expansion): Promise<void> {
  const start = hasSelection(pane) ? pane.selected : pane.nodes.idsOf(pane.view?.only ?? []);
  const ids = (await pane.ask((graphRef) => reader.neighbours(graphRef, start, expansion)))?.reverse();
  if (ids) addToExtraction(pane, ids, pane.nodes.refsOf(ids));
}

async function extractPaths(pane: Pane, { reader, notices }: App): Promise<void> {
  const ids = await pane.ask((graphRef) => reader.paths(graphRef, pane.selected[0], pane.selected[1]));
  if (ids?.length) extract(pane, ids);
  else if (ids) notices.show('done', 'No path leads from either of these nodes to the other.');
}

function hide(pane: Pane): void {
  const { selected, view } = pane;
  pane.update({
    hidden: [...(view?.hidden ?? []), ...pane.nodes.refsOf(selected)],
    only: view?.only ? without(pane, view.only, selected) : null,
    revealed: [],
    selection: [],
  });
}

const canExpand = (pane: Pane): boolean => hasSelection(pane) || Boolean(pane.view?.only);

export const EXTRACT_ACTIONS = {
  extract: onPane('Extract the selection', ['X', 'Ctrl+X'], (pane) => extract(pane, pane.selected), hasSelection),
  toggle: onPane(
    'Add the node to the extraction, or take it out',
    ['E'],
    (pane) => toggleExtracted(pane, pane.selected[pane.selected.length - 1]),
    hasSelection,
  ),
  inputs: onPane(
    'Add the inputs',
    ['I'],
    (pane, app) => expandSelection(pane, app, { direction: 'inputs', depth: 1, along: 'all' }),
    canExpand,
  ),
  users: onPane(
    'Add the users',
    ['U'],
    (pane, app) => expandSelection(pane, app, { direction: 'users', depth: 1, along: 'all' }),
    canExpand,
  ),
  expand: onPane('Add inputs or users to any depth…', ['Shift+E'], (_, { ui }) => (ui.dialog = 'expand'), canExpand),
  paths: onPane(
    'Extract the paths between two selected nodes',
    ['B'],
    extractPaths,
    ({ selected }) => selected.length === 2,
  ),
  hide: onPane('Hide the selection', ['H', 'Ctrl+H'], hide, hasSelection),
  showAll: onPane(
    'Show all nodes',
    ['A', 'Ctrl+A'],
    (pane) => pane.update({ only: null, hidden: [], revealed: [], moves: [] }),
    ({ view }) => Boolean(view && (view.only || view.hidden.length + view.revealed.length > 0)),
  ),
  deselect: onPane('Select nothing', ['Esc'], (pane) => pane.select([])),
} satisfies Record<string, Action>;
