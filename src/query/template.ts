import { propertyOf, type AnnotatedPhase } from '../dialect/annotated-phase.ts';
import type { Dialect, TemplatePreset } from '../dialect/dialect.ts';
import type { NodeRow } from '../model/phase.ts';

export const DEFAULT_TEMPLATE = '[idx] [name]';

export const TEMPLATE_PRESETS: readonly TemplatePreset[] = [
  { title: 'Index and opcode', template: DEFAULT_TEMPLATE },
  { title: 'Opcode only', template: '[name]' },
  { title: 'Details', template: '[idx] [name]\n[dump_spec]' },
  { title: 'Types', template: '[idx] [name]\n[bottom_type]' },
  { title: 'Java position', template: '[idx] [name]\n[jvms]' },
  { title: 'Registers', template: '[idx] [name] [reg]' },
  { title: 'OOP maps', template: '[idx] [name] [oopmap]' },
  { title: 'Ancestors', template: '[idx] [name] [debug_orig]' },
];

/** The template to fill for a dialect's nodes. The default stands for each dialect's own default. */
export function templateFor({ templates }: Pick<Dialect, 'templates'>, template: string): string {
  return templates && template === DEFAULT_TEMPLATE ? templates[0].template : template;
}

const PROPERTY = /\[([^[\]\n]+)\]/;

/** A template that means what it says for every dialect. The blank that tells it from the default is never shown. */
export function literalTemplate(template: string): string {
  return template === DEFAULT_TEMPLATE ? `${template} ` : template;
}

/** Gives the value of one node's property. */
type LookUp = (name: string) => string | undefined;

/** Prepares a template, in which `[property]` stands for a value and all else is literal. */
export function compileTemplate(template: string): (lookUp: LookUp) => string {
  // Splitting on a group leaves literals at even positions and property names at odd ones.
  const parts = template.split(PROPERTY);
  return (lookUp) => {
    let text = parts[0];
    for (let at = 1; at < parts.length; at += 2) text += (lookUp(parts[at]) ?? '') + parts[at + 1];
    return withoutTrailingBlanks(text);
  };
}

function withoutTrailingBlanks(text: string): string {
  if (!text.includes('\n')) return text.trimEnd();
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
}

// Callers ask for node after node with the same template.
let latest = { template: DEFAULT_TEMPLATE, fill: compileTemplate(DEFAULT_TEMPLATE) };

/** A node's text, as the dump spells it: not yet made printable. */
export function nodeText(graph: AnnotatedPhase, row: NodeRow, chosen: string): string {
  const template = templateFor(graph.dialect, chosen);
  if (latest.template !== template) latest = { template, fill: compileTemplate(template) };
  return latest.fill((name) => shownValue(graph.dialect, name, propertyOf(graph, row, name)));
}

/** What a template shows of a property's value. */
export function shownValue(dialect: Dialect, name: string, value: string | undefined): string | undefined {
  return value !== undefined && dialect.isBlank?.(name, value) ? undefined : value;
}

/** The properties that a template asks for. */
export function propertiesInTemplate(template: string): string[] {
  return template.split(PROPERTY).filter((_, at) => at % 2 === 1);
}
