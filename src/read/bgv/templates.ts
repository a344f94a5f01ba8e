import { shorten } from '../../model/text.ts';
import { shortTextOf, simpleName, textOf, type BgvNodeClass, type Value } from './values.ts';

/** A title or a label is for reading. The values that it quotes are whole in the properties. */
const LONGEST_TEXT = 1_000;

/** Replaces each match in a template, and cuts what would be too long to show. */
function fill(template: string, pattern: RegExp, replace: (...groups: string[]) => string): string {
  const filled = shorten(template, LONGEST_TEXT).replace(pattern, (...groups: string[]) =>
    shorten(replace(...groups), LONGEST_TEXT),
  );
  return shorten(filled, LONGEST_TEXT);
}

/** Fills in a graph's title, which is a Java format string. Classes lose their packages. */
export function formatTitle(format: string, values: readonly Value[]): string {
  if (values.length === 0) return shorten(format, LONGEST_TEXT);
  let next = 0;
  return fill(format, /%(?:(\d+)\$)?[-#+0,(]*\d*(?:\.\d+)?([a-zA-Z%])/g, (specifier, position, conversion) => {
    if (conversion === '%') return '%';
    if (conversion === 'n') return ' ';
    const at = position ? Number(position) - 1 : next++;
    return at >= 0 && at < values.length ? shortTextOf(values[at]) : specifier;
  });
}

/** `jdk.graal.compiler.nodes.IfNode` as `If`, and `BoxNode$AllocatingBoxNode` as `AllocatingBox`. */
export function opcodeOf({ text }: BgvNodeClass): string {
  const name = simpleName(shorten(text, LONGEST_TEXT));
  const inner = name.slice(name.lastIndexOf('$') + 1);
  return (/^[A-Za-z]/.test(inner) ? inner : name).replace(/(?<=.)Node$/, '');
}

/** What a name template can quote of a node. */
export interface TemplateSubject {
  property(name: string): Value | undefined;
  /** The ids on an input port. */
  inputs(port: string): readonly number[];
}

/** A node's text by its class's name template, in which `{p#x}` is a property and `{i#x}` the ids on a port. */
export function labelOf(nodeClass: BgvNodeClass, node: TemplateSubject): string {
  if (nodeClass.template === '') return opcodeOf(nodeClass);
  return fill(nodeClass.template, /\{([pi])#([^{}/]+)(?:\/([sml]))?\}/g, (_, source, name, length) => {
    if (source === 'i') return node.inputs(name).join(', ');
    const value = node.property(name);
    if (value === undefined) return '?';
    return length === 's' ? shortTextOf(value) : textOf(value);
  }).trim();
}
