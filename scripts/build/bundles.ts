import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { BOOTSTRAP, makeShell } from '../../src/write/page.ts';
import type { Licences } from './licences.ts';

/** How long the bundler's plugins took is no concern of one who installs. */
const checks = { bundlerTimings: false };

/** The packages under `dependencies` are imported at run time. Any other package that the code imports is bundled. */
export async function bundleForNode(licences: Licences): Promise<void> {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: object };
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [licences.plugin()],
    ssr: { noExternal: true, external: Object.keys(dependencies) },
    build: {
      ssr: true,
      target: 'node20',
      emptyOutDir: false,
      rolldownOptions: {
        checks,
        input: { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'src/node/threads/worker.ts' },
        output: {
          // Code finds the other built files beside itself.
          chunkFileNames: '[name]-[hash].js',
          // Node takes a millisecond for each file, so the code that most commands need is in one.
          codeSplitting: { groups: [{ name: 'common', minShareCount: 12 }] },
          banner: ({ name, isEntry }) => (isEntry && name === 'cli' ? '#!/usr/bin/env node' : ''),
        },
      },
    },
  });
  chmodSync('dist/cli.js', 0o755);
}

async function bundleApp(mode: string, licences: Licences): Promise<void> {
  await build({
    configFile: 'app/vite.config.ts',
    mode,
    logLevel: 'warn',
    plugins: [licences.plugin()],
    worker: { plugins: () => [licences.plugin()], rolldownOptions: { checks } },
    build: { reportCompressedSize: false, rolldownOptions: { checks } },
  });
}

export function bundleSite(licences: Licences): Promise<void> {
  return bundleApp('production', licences);
}

/** The page that `extract` fills. It travels alone, so its script carries the licences. */
export async function bundlePage(licences: Licences): Promise<void> {
  await bundleApp('standalone', licences);
  const notice = licences.text.replace(/^/gm, '// ');
  const app = gzipSync(`${readFileSync('dist/standalone/app.js', 'utf8')}\n${notice}`, { level: 9 });
  const bootstrapHash = createHash('sha256').update(BOOTSTRAP).digest('base64');
  writeFileSync('dist/app/standalone.html', makeShell(app.toString('base64'), bootstrapHash));
  rmSync('dist/standalone', { recursive: true });
}
