import * as v from 'valibot';
import { MarkSchema, samePhase, switchesFor, TabStateSchema } from './tab-state.ts';
import type { CompilationKey, NodeRef, PhaseRef, TabState } from './tab-state.ts';

const FIELDS = {
  tabs: v.array(v.object({ id: v.number(), view: TabStateSchema })),
  /** The tab in each pane. There are two panes in a split view, and none when no tab is open. */
  panes: v.pipe(v.array(v.number()), v.maxLength(2)),
  /** The pane that actions go to. */
  focus: v.picklist([0, 1]),
  marks: v.array(MarkSchema),
};

/** All that the user has set up for one dump, as an immutable value: undo keeps these, and so does the browser. */
export const WorkspaceSchema = v.pipe(
  v.object(FIELDS),
  v.check(({ tabs, panes, focus }) => {
    const distinct = new Set(tabs.map(({ id }) => id)).size === tabs.length && new Set(panes).size === panes.length;
    return (
      distinct &&
      panes.every((pane) => tabs.some(({ id }) => id === pane)) &&
      (focus < panes.length || tabs.length === 0)
    );
  }),
);

export type Workspace = v.InferOutput<typeof WorkspaceSchema>;
export type Tab = Workspace['tabs'][number];

export const EMPTY_WORKSPACE: Workspace = { tabs: [], panes: [], focus: 0, marks: [] };

export function activeTab({ tabs, panes, focus }: Workspace): Tab | undefined {
  return tabs.find(({ id }) => id === panes[focus]);
}

export function withView(workspace: Workspace, tab: number, change: Partial<TabState>): Workspace {
  return {
    ...workspace,
    tabs: workspace.tabs.map((one) => (one.id === tab ? { id: tab, view: { ...one.view, ...change } } : one)),
  };
}

/** Shows a tab in the focused pane, or focuses the pane that shows it. */
export function showTab(workspace: Workspace, tab: number): Workspace {
  if (workspace.panes.includes(tab)) return { ...workspace, focus: workspace.panes[0] === tab ? 0 : 1 };
  return { ...workspace, panes: workspace.panes.length === 0 ? [tab] : workspace.panes.with(workspace.focus, tab) };
}

export function openTab(workspace: Workspace, view: TabState): Workspace {
  const id = Math.max(0, ...workspace.tabs.map((tab) => tab.id)) + 1;
  return showTab({ ...workspace, tabs: [...workspace.tabs, { id, view }] }, id);
}

export function closeTab(workspace: Workspace, tab: number): Workspace {
  const at = workspace.tabs.findIndex(({ id }) => id === tab);
  const tabs = workspace.tabs.filter(({ id }) => id !== tab);
  if (!workspace.panes.includes(tab)) return { ...workspace, tabs };
  const others = workspace.panes.filter((pane) => pane !== tab);
  const panes = others.length > 0 || tabs.length === 0 ? others : [tabs[Math.min(at, tabs.length - 1)].id];
  return { ...workspace, tabs, panes, focus: 0 };
}

/** Shows the neighbouring tab beside the active one, or a copy if there is no other, or goes back to one pane. */
export function toggleSplit(workspace: Workspace): Workspace {
  const active = activeTab(workspace);
  if (!active) return workspace;
  if (workspace.panes.length === 2) return { ...workspace, panes: [active.id], focus: 0 };
  const at = workspace.tabs.indexOf(active);
  if (at + 1 < workspace.tabs.length) return { ...workspace, panes: [active.id, workspace.tabs[at + 1].id], focus: 0 };
  if (at > 0) return { ...workspace, panes: [workspace.tabs[at - 1].id, active.id], focus: 1 };
  const opened = openTab(workspace, active.view);
  return { ...opened, panes: [active.id, opened.panes[0]], focus: 1 };
}

export function refsOf({ tabs, marks }: Workspace): NodeRef[] {
  const chosen = tabs.flatMap(({ view }) =>
    [
      view.selection,
      view.only ?? [],
      view.hidden,
      view.revealed,
      [...view.moves, ...view.groups].map(({ node }) => node),
    ].flat(),
  );
  return [...chosen, ...marks.map(({ node }) => node)];
}

/** The last of some ascending positions that is not after `phase`, or else the first. */
export function nearestPhase(phases: readonly number[], phase: number): number {
  return phases.findLast((one) => one <= phase) ?? phases[0];
}

/** The workspace with every place and node renamed. What has no new name is dropped. */
export function remapWorkspace(
  workspace: Workspace,
  placeOf: (place: PhaseRef) => PhaseRef | undefined,
  refOf: (ref: NodeRef) => NodeRef | undefined,
): Workspace {
  const refs = (list: readonly NodeRef[]): NodeRef[] => list.flatMap((ref) => refOf(ref) ?? []);
  const attached = <Item extends { node: NodeRef }>(items: readonly Item[]): Item[] =>
    items.flatMap((item) => refs([item.node]).map((node) => ({ ...item, node })));
  return workspace.tabs.reduce<Workspace>(
    (result, { id, view }) => {
      const { compilation, phase, comparison, selection, only, hidden, revealed } = view;
      const place = placeOf({ compilation, phase });
      if (!place) return closeTab(result, id);
      const from =
        comparison && placeOf({ compilation: comparison.compilation ?? compilation, phase: comparison.phase ?? 1 });
      // Where phases were left out, both ends of a comparison may have come to lie on one phase.
      const isWithItself = comparison?.phase && from && samePhase(from, place);
      return withView(result, id, {
        ...place,
        comparison:
          comparison && from && !isWithItself
            ? {
                ...comparison,
                compilation: comparison.compilation && from.compilation,
                phase: comparison.phase && from.phase,
              }
            : null,
        ...{ selection: refs(selection), only: only && refs(only), hidden: refs(hidden), revealed: refs(revealed) },
        moves: attached(view.moves),
        groups: attached(view.groups),
      });
    },
    { ...workspace, marks: attached(workspace.marks) },
  );
}

/** What a saved file holds with each compilation. All parts of one `save` name that compilation by its `key`. */
export const SavedPartSchema = v.object({ save: v.string(), key: v.string(), ...FIELDS });
export type SavedPart = v.InferOutput<typeof SavedPartSchema>;

export function savedPart({ tabs, marks, panes, focus }: Workspace, key: CompilationKey, save: string): SavedPart {
  return {
    save,
    key,
    tabs: tabs.filter(({ view }) => view.compilation === key),
    marks: marks.filter(({ node }) => node.compilation === key),
    panes,
    focus,
  };
}

/** The workspace that some parts were made from. A file never turns a script on. */
export function joinParts(parts: readonly SavedPart[]): Workspace {
  const byId = new Map(parts.flatMap((part) => part.tabs).map(({ id, view }) => [id, view]));
  const tabs = [...byId]
    .sort(([a], [b]) => a - b)
    .map(([id, view]) => ({ id, view: { ...view, filters: switchesFor(view.filters, []) } }));
  const shown = [...new Set(parts[0]?.panes)].filter((id) => byId.has(id));
  const panes = shown.length > 0 ? shown : tabs.slice(0, 1).map(({ id }) => id);
  return { tabs, panes, focus: panes.length === 2 ? parts[0].focus : 0, marks: parts.flatMap(({ marks }) => marks) };
}
