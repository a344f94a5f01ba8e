// The layers of src/ and app/, and what each may import. docs/architecture.md says what each is for.

const DRAWING = ['src/compare', 'src/query', 'src/diagram', 'src/layout', 'src/render'];
const BASE = ['src/model', 'src/graph', 'src/dialect'];
const BELOW_ANALYSIS = [...BASE, ...DRAWING, 'src/read', 'src/write', 'src/workspace', 'src/dialect/registry.ts'];
/** The part of src/ that also runs in a browser. */
const PORTABLE = [...BELOW_ANALYSIS, 'src/analysis'];
const APP_STATE = [...PORTABLE, 'app/protocol', 'app/camera', 'app/state'];

/**
 * A file belongs to the longest of these paths that it starts with, and may import its own layer and those listed. A
 * `*` stands for each folder there, and these folders may not import each other. `src/dialect` is only the interface.
 * @type {Record<string, string[]>}
 */
export const LAYERS = {
  'src/model': [],
  'src/graph': ['src/model'],
  'src/dialect': ['src/model', 'src/graph'],
  'src/layout': ['src/model', 'src/graph'],
  'src/read': ['src/model'],
  'src/write': ['src/model', 'src/read'],
  'src/compare': BASE,
  'src/query': BASE,
  'src/diagram': [...BASE, 'src/compare', 'src/query'],
  'src/render': [...BASE, ...DRAWING],
  'src/dialect/*/': [...BASE, 'src/compare'],
  'src/dialect/registry.ts': [...BASE, 'src/dialect/*/'],
  'src/workspace': ['src/model', 'src/diagram'],
  'src/analysis': BELOW_ANALYSIS,
  'src/node': PORTABLE,
  'src/cli': [...PORTABLE, 'src/node'],
  'src/index.ts': [...PORTABLE, 'src/node'],

  'app/protocol': [...PORTABLE, 'app/camera'],
  'app/camera': PORTABLE,
  'app/state': APP_STATE,
  'app/canvas': [...PORTABLE, 'app/protocol', 'app/camera'],
  'app/actions': APP_STATE,
  'app/widgets': [...APP_STATE, 'app/actions'],
  'app/panels': [...APP_STATE, 'app/actions', 'app/canvas', 'app/widgets'],
  'app/workers': [...PORTABLE, 'app/protocol', 'app/camera', 'app/canvas'],
  'app/browser': [...APP_STATE, 'app/canvas', 'app/workers'],
  app: [...APP_STATE, 'app/actions', 'app/canvas', 'app/widgets', 'app/panels', 'app/browser'],
};
