import { IdealscopeError } from '../../model/errors.ts';
import type { NodeRow } from '../../model/phase.ts';
import { compileTemplate } from '../../query/template.ts';
import type { Draft } from '../draft.ts';
import { colorizeGradient, COOL_TO_WARM } from '../gradient.ts';
import { shorten, oneLine } from '../../model/text.ts';
import { asColor, asGradient, asList, asNumber, asScale, asStyle, asText, asTexts } from './arguments.ts';
import { OUT_OF_MEMORY, type Budget } from './budget.ts';
import type { Selectors } from './selectors.ts';

/** Takes and returns JSON values. */
export type Operation = (...values: unknown[]) => unknown;

/** The most characters that cross into or out of the sandbox at once. */
export const LARGEST_MESSAGE = 16_000_000;

/** More than any slot shows. */
const LONGEST_LABEL = 100;

const MOST_PRINTED_LINES = 1000;
const LONGEST_PRINTED_LINE = 4000;

/** The globals of IGV's filter scripts that are plain calls on a draft. */
export function globalOperations(draft: Draft, selectors: Selectors, budget: Budget): Record<string, Operation> {
  const matching = (property: unknown, pattern: unknown): NodeRow[] =>
    selectors.nodes(selectors.matches(asText(property), asText(pattern)));
  const among = (selector: unknown): ((row: NodeRow) => boolean) => {
    const rows = new Set(selectors.nodes(selector));
    return (row) => rows.has(row);
  };

  return {
    matches: (property, pattern) => selectors.matches(asText(property), asText(pattern)),
    hasProperty: (property) => selectors.hasProperty(asText(property)),
    and: (parts) => selectors.join('every', asList(parts)),
    or: (parts) => selectors.join('some', asList(parts)),
    not: (selector) => selectors.not(selector),
    successorOf: (selector) => selectors.successorOf(selector),
    hasAnyNode: (selector) => selectors.hasAnyNode(selector),
    matchesLiveRange: (property, pattern) => selectors.matchesLiveRange(asText(property), asText(pattern)),

    colorize: (selector, color) => draft.colorize(selectors.nodes(selector), asColor(color)),
    colorizeLiveRange(selector, color) {
      const ids = selectors.liveRanges(selector).map(({ id }) => id);
      draft.colorizeLiveRanges(ids, asColor(color));
    },
    styleOutputConnections: (selector, color, style) =>
      draft.styleOutputs(selectors.nodes(selector), {
        paint: color ? asColor(color) : undefined,
        style: style ? asStyle(style) : undefined,
      }),
    colorizeGradient: (property, min, max) =>
      colorizeGradient(draft, asText(property), asScale(min, max, 'LINEAR'), COOL_TO_WARM),
    colorizeGradientWithMode: (property, min, max, mode) =>
      colorizeGradient(draft, asText(property), asScale(min, max, mode), COOL_TO_WARM),
    colorizeGradientCustom: (property, min, max, mode, colors, fractions, shades) =>
      colorizeGradient(draft, asText(property), asScale(min, max, mode), asGradient(colors, fractions, shades)),

    remove: (selector) => draft.remove(selectors.nodes(selector)),
    removeIncludingOrphans: (property, pattern) => draft.removeIncludingOrphans(matching(property, pattern)),
    removeSelfLoops: () => draft.removeSelfLoops(),
    removeInputs(users, sources) {
      const isSource = among(sources);
      draft.removeInputs(selectors.nodes(users), ({ from }) => isSource(from));
    },
    removeEmptySlots: (selector) => draft.removeEmptySlots(selectors.nodes(selector), { inputs: true, outputs: false }),
    removeUnconnectedSlots: (inputs, outputs) =>
      draft.removeEmptySlots(draft.phase.rows, { inputs: Boolean(inputs), outputs: Boolean(outputs) }),
    removeBlock: (selector) => draft.removeBlocks(selectors.blocks(selector)),

    split: (selector, templates) => draft.split(selectors.nodes(selector), labeller(draft, budget, templates)),
    combine: (first, second, templates) =>
      draft.combine(among(first), selectors.nodes(second), labeller(draft, budget, templates)),

    warn(property, pattern, shown) {
      const name = asText(shown);
      for (const row of matching(property, pattern)) {
        const message = draft.property(row, name);
        budget.hold(2 * (message?.length ?? 0));
        if (message) draft.warn(row, message);
      }
    },
  };
}

/** The two halves of `editProperty`. The script's function runs between them, in the sandbox. */
export function propertyOperations(draft: Draft, selectors: Selectors, budget: Budget): Record<string, Operation> {
  return {
    readProperties(selector, nameList) {
      const names = asTexts(nameList);
      let size = 0;
      return selectors.nodes(selector).map((row) => {
        const values = names.map((name) => draft.property(row, name) ?? null);
        for (const value of values) size += (value?.length ?? 0) + 'null,'.length;
        if (size > LARGEST_MESSAGE) throw new IdealscopeError(OUT_OF_MEMORY);
        return [row, values];
      });
    },
    writeProperty(outputName, edits) {
      const name = asText(outputName);
      for (const [position, text] of asList(edits).map(asList)) {
        const value = text === null ? null : asText(typeof text === 'string' ? shorten(text, 4000) : text);
        budget.hold(64 + 2 * (value?.length ?? 0));
        draft.setProperty(draft.phase.rows[asNumber(position)], name, value);
      }
    },
  };
}

/** The operation behind `print`. A script that prints in a loop is not allowed to flood the terminal. */
export function printOperations(print: (line: string) => void): Record<string, Operation> {
  let lines = 0;
  return {
    printLine(text) {
      if (++lines <= MOST_PRINTED_LINES) print(oneLine(shorten(asText(text), LONGEST_PRINTED_LINE)));
      else if (lines === MOST_PRINTED_LINES + 1) print(`Only the first ${MOST_PRINTED_LINES} printed lines are shown.`);
    },
  };
}

/** The first template that gives any text labels a slot; failing that, the node's short name or its opcode. */
function labeller(draft: Draft, budget: Budget, templates: unknown): (row: NodeRow) => string {
  const fills = [...asTexts(templates), '[short_name]', '[name]'].map(compileTemplate);
  return (row) => {
    for (const fill of fills) {
      budget.check();
      const label = fill((name) => draft.property(row, name)?.slice(0, LONGEST_LABEL)).trim();
      if (label) return shorten(label, LONGEST_LABEL);
    }
    return '';
  };
}
