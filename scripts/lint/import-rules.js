// ESLint rules for the direction of imports. The published rules for cycles skip imports of types, and ours count them.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { LAYERS } from './layers.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @type {(file: string) => string} */
const inProject = (file) => relative(ROOT, file).replaceAll(sep, '/');

/** @type {(file: string, specifier: string) => string} */
const targetOf = (file, specifier) => resolve(dirname(file), specifier.replace(/\?.*/, ''));

/**
 * A file's layer, and the folder that the layer's `*` stands for.
 * @param {string} file
 * @returns {{ name: string, folder: string } | undefined}
 */
function layerOf(file) {
  const path = inProject(file);
  return Object.keys(LAYERS)
    .flatMap((name) => {
      const folder = new RegExp(`^${name.replace('*', '[^/]+')}(?:(?<=/)|(?=/|$))`).exec(path)?.[0];
      return folder === undefined ? [] : [{ name, folder }];
    })
    .sort((one, other) => other.folder.length - one.folder.length)[0];
}

/** @type {Map<string, string[]>} */
const knownImports = new Map();

/** @type {(file: string) => string[]} */
function importsOf(file) {
  if (!knownImports.has(file)) {
    const text = /\.(ts|svelte)$/.test(file) && existsSync(file) ? readFileSync(file, 'utf8') : '';
    const specifiers = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    knownImports.set(
      file,
      specifiers.filter((one) => one.startsWith('.')).map((one) => targetOf(file, one)),
    );
  }
  return knownImports.get(file) ?? [];
}

/** @type {(from: string, to: string) => string[] | undefined} */
function shortestWay(from, to) {
  const ways = new Map([[from, [from]]]);
  for (const [file, way] of ways) {
    for (const next of importsOf(file)) if (!ways.has(next)) ways.set(next, [...way, next]);
  }
  return ways.get(to);
}

/**
 * A rule that tests each import of another file of the project.
 * @param {(file: string, target: string) => string | undefined} complaintAbout
 * @returns {import('eslint').Rule.RuleModule}
 */
function importRule(complaintAbout) {
  return {
    create: (context) => ({
      ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration) > Literal.source': (
        /** @type {import('estree').Literal} */ node,
      ) => {
        const specifier = String(node.value);
        const message =
          specifier.startsWith('.') && complaintAbout(context.filename, targetOf(context.filename, specifier));
        if (message) context.report({ node, message });
      },
    }),
  };
}

export const rules = {
  layers: importRule((file, target) => {
    const from = layerOf(file);
    const to = layerOf(target);
    if (!from) return `${inProject(file)} is in no layer. Add its folder to scripts/lint/layers.js.`;
    if (!to || from.folder === to.folder || LAYERS[from.name].includes(to.name)) return undefined;
    return `${from.folder} may not import ${to.folder}. See scripts/lint/layers.js.`;
  }),
  'no-cycles': importRule((file, target) => {
    const way = shortestWay(target, file);
    return way && `This import closes a cycle: ${way.map(inProject).join(' → ')}.`;
  }),
};
