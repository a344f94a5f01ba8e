import { literalTemplate } from '../../src/query/template.ts';
import type { TabState } from '../../src/workspace/tab-state.ts';
import { fitted, zoomed } from '../camera/camera.ts';
import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { hasSelection, onPane, type Action } from './action.ts';

const PAN = 120;

export function setTemplate({ workspace, settings, panes }: App, template: string, gesture?: string): void {
  // A text for the properties of one compiler must not become the default for the graphs of another.
  const isGeneral = panes.active?.drawn?.features.templates === undefined;
  workspace.update({ template: isGeneral ? template : literalTemplate(template) }, { gesture });
  if (isGeneral) settings.set({ template });
}

/** Boxes that were moved by hand have no place in another kind of drawing. */
function redraw(title: string, keys: readonly string[], change: (view: TabState) => Partial<TabState>): Action {
  return {
    title,
    keys,
    enabled: ({ workspace }) => workspace.view !== undefined,
    run({ workspace }) {
      const { view } = workspace;
      const changed = view && { ...view, ...change(view) };
      if (changed && JSON.stringify(changed) !== JSON.stringify(view)) workspace.update({ ...changed, moves: [] });
    },
  };
}

function pan(title: string, key: string, right: number, down: number): Action {
  return onPane(title, [key], (pane) => {
    const { x, y, k } = pane.viewport.camera;
    pane.viewport.animateTo({ x: x - right * PAN, y: y - down * PAN, k });
  });
}

function zoom(pane: Pane, factor: number): void {
  pane.viewport.animateTo(zoomed(pane.viewport.camera, factor, pane.viewport.size));
}

export const VIEW_ACTIONS = {
  sea: redraw('Sea of nodes view', ['1'], () => ({ view: 'sea' })),
  blocks: redraw('Blocks view', ['2'], () => ({ view: 'blocks' })),
  cfg: redraw('Control flow graph view', ['3'], () => ({ view: 'cfg' })),
  raw: redraw('Switch between readable and raw', ['R'], ({ raw }) => ({ raw: !raw })),
  relayout: onPane('Lay out afresh', ['L'], (pane) => {
    pane.update({ moves: [] });
    pane.drawing.relayouts++;
  }),
  fit: onPane('Fit the graph in view', ['F'], (pane) =>
    pane.viewport.animateTo(fitted(pane.viewport.bounds, pane.viewport.size)),
  ),
  showSelection: onPane('Show the selection', ['S'], (pane) => pane.revealSelection(), hasSelection),
  zoomIn: onPane('Zoom in', ['+', '='], (pane) => zoom(pane, 1.4)),
  zoomOut: onPane('Zoom out', ['-'], (pane) => zoom(pane, 1 / 1.4)),
  actualSize: onPane('Zoom to 100%', ['0'], (pane) => zoom(pane, 1 / pane.viewport.camera.k)),
  panLeft: pan('Pan left', 'Shift+←', -1, 0),
  panRight: pan('Pan right', 'Shift+→', 1, 0),
  panUp: pan('Pan up', 'Shift+↑', 0, -1),
  panDown: pan('Pan down', 'Shift+↓', 0, 1),
  template: { title: 'Edit the node text', keys: ['T'], run: ({ ui }) => ui.focus('template') },
  minimap: {
    title: 'Hide or show the minimap',
    run: ({ settings }) => settings.set({ minimap: !settings.values.minimap }),
  },
  autoEngine: redraw('Lay out with the engine that suits the graph', [], () => ({ engine: null })),
  layeredEngine: redraw('Lay out with the layered engine', [], () => ({ engine: 'layered' })),
  elkEngine: redraw('Lay out with elkjs', [], () => ({ engine: 'elk' })),
  theme: {
    title: 'Switch between light and dark',
    run: ({ settings }) => settings.set({ theme: settings.theme === 'dark' ? 'light' : 'dark' }),
  },
  systemTheme: { title: "Follow the system's light or dark", run: ({ settings }) => settings.set({ theme: 'system' }) },
} satisfies Record<string, Action>;
