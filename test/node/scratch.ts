import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { sample } from '../dumps.ts';

/** A folder with these files in it, removed after the test. Gives the function that makes paths in it. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'idealscope-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

/** The XML of a gzipped sample. */
export const xmlOf = (name: string) => gunzipSync(readFileSync(sample(`${name}.xml.gz`)));

/** The offset just after a dump's nth phase. */
export function endOfPhase(xml: Buffer, position: number) {
  let end = 0;
  for (let i = 0; i < position; i++) end = xml.indexOf('</graph>', end) + '</graph>'.length;
  return end;
}
