// Makes the pictures in docs/pictures from the built product.
import { fileURLToPath } from 'node:url';
import type { Driver } from './drive.ts';
import { serve } from './serve.ts';

interface Picture {
  readonly sample: string;
  readonly link: string;
  readonly dark?: boolean;
  readonly prepare?: (app: Driver) => Promise<unknown>;
}

const LIVE_OOPS = 'jdk25/live-oops.xml.gz';

const PICTURES: Record<string, Picture> = {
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
};

for (const [name, { sample, link, dark, prepare }] of Object.entries(PICTURES)) {
  const { app, url, stop } = await serve([`samples/${sample}`], {
    viewport: { width: 1440, height: 860 },
    colorScheme: dark ? 'dark' : 'light',
  });
  await app.visit(`${url}#${link}`);
  await prepare?.(app);
  await app.page.getByRole('option', { selected: true }).nth(1).waitFor();
  await app.page.waitForFunction(() => [...document.querySelectorAll('[title=Nodes]')].every((one) => one.textContent));
  await app.page.waitForTimeout(3000);
  await app.page.screenshot({ path: fileURLToPath(new URL(`../docs/pictures/${name}.png`, import.meta.url)) });
  await stop();
}
