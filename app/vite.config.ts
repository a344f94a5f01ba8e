import { svelte } from '@sveltejs/vite-plugin-svelte';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** A page on disk cannot load a worker from a file, so the one worker script goes inside the page's script. */
const inlineWorker: Plugin = {
  name: 'inline-worker',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('/browser/start-worker.ts') ? code.replace("?worker'", "?worker&inline'") : null,
};

const site: UserConfig = {
  plugins: [svelte({ configFile: false })],
  worker: { format: 'es' },
  build: { outDir: path('../dist/app'), emptyOutDir: true, chunkSizeWarningLimit: 2000 },
};

/** Libraries read `import.meta` only to find other files, and one script has none. */
const checks = { emptyImportMeta: false };

/** The whole explorer as one script, for `extract -o x.html`. */
const standalone: UserConfig = {
  plugins: [inlineWorker, svelte({ configFile: false, compilerOptions: { css: 'injected' }, emitCss: false })],
  publicDir: false,
  worker: { format: 'iife', rolldownOptions: { checks, output: { codeSplitting: false } } },
  build: {
    outDir: path('../dist/standalone'),
    emptyOutDir: true,
    assetsInlineLimit: Infinity,
    cssCodeSplit: true,
    modulePreload: false,
    chunkSizeWarningLimit: 10_000,
    rolldownOptions: {
      checks,
      input: path('main.ts'),
      output: { format: 'iife', entryFileNames: 'app.js', codeSplitting: false },
    },
  },
};

export default defineConfig(({ mode }) => ({
  root: path('.'),
  base: './',
  ...(mode === 'standalone' ? standalone : site),
}));
