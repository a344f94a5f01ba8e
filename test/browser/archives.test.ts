import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drop, explore, rows, status } from './explorer.ts';

test('the page unpacks xz, tar, zstd and ZIP64 by itself', async () => {
  const app = await explore([]);
  for (const [name, compilations] of [
    ['two.tar.xz', 2],
    ['fold.xml.zst', 1],
    ['two.zip', 2],
  ] as const) {
    await drop(app, name, readFileSync(new URL(`../read/archives/${name}`, import.meta.url)));
    await expect.poll(() => status(app)).toContain(name);
    await expect.poll(() => rows(app, 'Compilations')).toHaveLength(compilations);
    expect((await rows(app, 'Compilations'))[0]).toContain('Demo.fold');
  }
});
