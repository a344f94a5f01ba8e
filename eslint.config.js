import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of src/ that each one may import. Imports point towards model/. */
const MAY_IMPORT = {
  model: [],
  graph: [],
  layout: ['model', 'graph'],
  dialect: ['model', 'graph'],
  read: ['model', 'dialect'],
  write: ['model', 'read'],
  compare: ['model', 'graph', 'dialect'],
  query: ['model', 'graph', 'dialect'],
  diagram: ['model', 'graph', 'dialect', 'compare', 'query'],
  render: ['model', 'graph', 'dialect', 'compare', 'query', 'diagram', 'layout'],
  workspace: ['model', 'diagram'],
  analysis: [
    'model',
    'graph',
    'dialect',
    'read',
    'write',
    'compare',
    'query',
    'diagram',
    'layout',
    'render',
    'workspace',
  ],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'node', 'cli'];

function portable(files, allowed) {
  const forbidden = FOLDERS.filter((folder) => !allowed.includes(folder));
  const patterns = [
    { regex: '^node:', message: 'Only src/node and src/cli use the API of Node.' },
    { regex: `^(\\.\\./)+(src/)?(${forbidden.join('|')})/`, message: 'Imports point towards model/.' },
  ];
  return {
    files: [files],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', 'process', 'Buffer'],
    },
  };
}

export default ts.config(
  { ignores: ['dist', 'samples'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{src,app,bench,scripts}/**/*.{ts,svelte}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // State holds values that are replaced and never changed, so their maps and sets need not be reactive.
  { rules: { 'svelte/prefer-svelte-reactivity': 'off' } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => portable(`src/${folder}/**`, [folder, ...allowed])),
  { ...portable('app/**', Object.keys(MAY_IMPORT)), ignores: ['app/vite.config.ts'] },
  { files: ['src/node/**'], rules: { 'no-restricted-imports': ['error', { patterns: ['../cli/*'] }] } },
);
