// Makes the pictures in docs/pictures from the built product: those that are named as arguments, or all.
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { javaDump, truffleDump } from '../test/read/bgv/graphs.ts';
import type { Driver } from './drive.ts';
import { serve } from './serve.ts';

interface Picture {
  readonly sample: string;
  /** The file's bytes, if it is made here and is not among the samples. */
  readonly content?: Uint8Array;
  readonly link: string;
  readonly height?: number;
  readonly dark?: boolean;
  readonly prepare?: (app: Driver) => Promise<unknown>;
}

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

const PICTURES: Record<string, Picture> = {
  outline: { sample: 'jdk25/wide-index.xml.gz', link: 'p=1', height: 1080, prepare: (app) => app.openPanel('Code') },
  explorer: {
    sample: 'jdk25/saxpy.xml.gz',
    link: 'p=4&from=auto&select=4:193',
    prepare: (app) => app.openPanel('Changes'),
  },
  'oop-map-text': { sample: LIVE_OOPS, link: 'p=33&text=[idx] [name] [oopmap]' },
  'oop-map-slots': {
    sample: LIVE_OOPS,
    link: 'p=33&select=33:24&only=33:24,217,218,219',
    prepare: (app) => app.openPanel('Maps'),
  },
  'oop-map-holders': {
    sample: LIVE_OOPS,
    link: 'p=33&view=cfg&select=33:218',
    dark: true,
    prepare: (app) => app.openPanel('Spills'),
  },
  'graal-loop': {
    sample: 'sum.bgv',
    content: javaDump(),
    link: 'p=2&select=2:24',
    prepare: (app) => app.openPanel('Code'),
  },
  'graal-truffle': { sample: 'clamp.bgv', content: truffleDump(), link: 'c=4&p=1&select=1:13', dark: true },
};

const wanted = process.argv.slice(2);
for (const [name, { sample, content, link, dark, height = 860, prepare }] of Object.entries(PICTURES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  // The status bar shows the path, so a file that is made here lies among the samples for a moment.
  const path = new URL(`../samples/${sample}`, import.meta.url);
  if (content) writeFileSync(path, content);
  const { app, url, stop } = await serve([`samples/${sample}`], {
    viewport: { width: 1440, height },
    colorScheme: dark ? 'dark' : 'light',
  });
  await app.visit(`${url}#${link}`);
  await prepare?.(app);
  await app.page.getByRole('option', { selected: true }).nth(1).waitFor();
  await app.page.waitForFunction(() => [...document.querySelectorAll('[title=Nodes]')].every((one) => one.textContent));
  await app.page.waitForTimeout(3000);
  await app.page.screenshot({ path: fileURLToPath(new URL(`../docs/pictures/${name}.png`, import.meta.url)) });
  await stop();
  if (content) rmSync(path);
}
