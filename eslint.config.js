import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';
import { rules as importRules } from './scripts/lint/import-rules.js';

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
  {
    files: ['{src,app}/**/*.{ts,svelte}'],
    plugins: { imports: { rules: importRules } },
    rules: { 'imports/layers': 'error', 'imports/no-cycles': 'error' },
  },
  {
    files: ['{src,app}/**/*.{ts,svelte}'],
    ignores: ['src/node/**', 'src/cli/**', 'app/vite.config.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^node:', message: 'Only src/node and src/cli use the API of Node.' }] },
      ],
      'no-restricted-globals': ['error', 'process', 'Buffer'],
    },
  },
);
