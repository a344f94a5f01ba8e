// What a summary of a whole run costs, on the command line and in the explorer.
import { longestTask, withExplorer } from './explorer.ts';
import { againstXmllint, measure, xmllintSeconds, type Row, type Suite } from './measure.ts';
import type { Driver } from '../scripts/drive.ts';

async function* overviewRows(app: Driver, url: string, dump: string): AsyncIterable<Row> {
  const peer = await xmllintSeconds(dump);
  await app.visit(url);
  await app.page.getByRole('progressbar').waitFor({ state: 'detached' });
  const began = performance.now();
  const row = (what: string): Row => {
    const seconds = (performance.now() - began) / 1000;
    const note = `${seconds.toFixed(2)} s`;
    return { name: `overview of big/javac: ${what}`, value: seconds / peer, unit: '× xmllint', note };
  };
  await app.click('Overview');
  await app.page.getByRole('gridcell').first().waitFor();
  yield row('first rows');
  await app.page.getByRole('region', { name: 'Whole runs' }).getByRole('status').waitFor();
  yield row('all rows');
  yield await longestTask(app, 'overview of big/javac, sorting: longest task', async () => {
    for (const heading of ['nodes', 'alloc', 'alloc', 'method']) await app.click(heading, 'columnheader');
  });
}

export const suite: Suite = async function* (corpus) {
  const javac = await corpus.dump('big/javac');
  await xmllintSeconds(javac);
  const cost = await measure(['summary', javac, '--json']);
  yield* await againstXmllint('summary of big/javac', javac, cost, { ratio: 0.7, megabytes: 300 });
  yield* withExplorer([javac], (app, url) => overviewRows(app, url, javac));
};
