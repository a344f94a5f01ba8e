import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The packages that the files of a folder import, or in which they look for a file. */
function packagesUsedIn(folder: string, extension: RegExp, recursive = true) {
  const names = readdirSync(join(ROOT, folder), { recursive, encoding: 'utf8' }).filter((name) => extension.test(name));
  const specifiers = names.flatMap((name) => {
    const text = readFileSync(join(ROOT, folder, name), 'utf8');
    const resolved = [...text.matchAll(/import\.meta\.url\)\.resolve\(['"]([^'"]+)/g)].map((match) => match[1]);
    return [...ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName), ...resolved];
  });
  const bare = specifiers.filter((specifier) => !/^(\.|node:)/.test(specifier));
  return [...new Set(bare.map((specifier) => /^(@[^/]+\/)?[^/?]+/.exec(specifier)![0]))].sort();
}

test('the dependencies are exactly the packages that the built command and library load', () => {
  expect(packagesUsedIn('dist', /\.js$/, false)).toEqual(Object.keys(manifest.dependencies).sort());
});

test('every package that the source imports is declared', () => {
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const used = [...packagesUsedIn('src', /\.ts$/), ...packagesUsedIn('app', /\.(ts|svelte)$/)];
  expect(declared).toEqual(expect.arrayContaining(used));
});

test('fast-xml-parser and elkjs are loaded by the command, and these and svelte are bundled into the explorer', () => {
  expect(packagesUsedIn('dist', /\.js$/, false)).toEqual(expect.arrayContaining(['elkjs', 'fast-xml-parser']));
  // The build lists the packages whose code is in a bundle.
  const notice = readFileSync(join(ROOT, 'dist/app/NOTICE.txt'), 'utf8');
  for (const name of ['fast-xml-parser', 'elkjs', 'svelte']) expect(notice).toContain(`/package/${name}\n`);
});
