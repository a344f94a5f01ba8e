import { fileURLToPath } from 'node:url';
import { compileModule } from 'svelte/compiler';
import { defineConfig, type Plugin } from 'vitest/config';
import { SLOWDOWN } from './test/timeouts.ts';

const svelteFile = (path: string): string => fileURLToPath(new URL(`node_modules/svelte/src/${path}`, import.meta.url));

/** In Node, Svelte defaults to its server build, which runs no effects. The explorer's state needs the client build. */
const clientRunes: Plugin = {
  name: 'client-runes',
  config: () => ({
    resolve: {
      alias: [
        { find: /^svelte$/, replacement: svelteFile('index-client.js') },
        { find: /^svelte\/reactivity$/, replacement: svelteFile('reactivity/index-client.js') },
      ],
    },
  }),
  transform: (code, id) =>
    id.endsWith('.svelte.ts') ? compileModule(code, { filename: id, generate: 'client' }).js : null,
};

export default defineConfig({
  plugins: [clientRunes],
  test: {
    include: ['test/**/*.test.ts'],
    // No test writes to the cache of the person who runs it.
    env: { IDEALSCOPE_CACHE: 'off' },
    // The browser tests mostly wait, so no core is left idle for them.
    maxWorkers: '100%',
    testTimeout: 60_000 * SLOWDOWN,
    hookTimeout: 60_000 * SLOWDOWN,
    expect: { poll: { timeout: 20_000 * SLOWDOWN } },
  },
});
