import { IdealscopeError } from '../../model/errors.ts';
import type { Block, LiveRange, NodeRow } from '../../model/phase.ts';
import { compilePattern, needsBacktracking } from '../../query/pattern.ts';
import type { Draft } from '../draft.ts';
import type { Budget } from './budget.ts';
import { withoutPossessiveQuantifiers } from './possessive.ts';

type Domain = 'node' | 'block' | 'live range';

/** A test of a row, or of a position among the blocks or live ranges. It sees the graph as it is when it is used. */
interface Selector {
  readonly domain: Domain;
  readonly depth: number;
  readonly test: (position: number) => boolean;
}

/** What a script holds of a selector. */
interface Handle {
  readonly selector: number;
}

/** Matches a whole value with the sandbox's own regular expressions, which backtrack but can be interrupted. */
type BacktrackingMatch = (pattern: string, value: string) => boolean;

/** Testing recurses once for each level. */
const DEEPEST_NESTING = 500;

/** Rough sizes, for the budget. */
const BYTES = { selector: 200, pattern: 20_000, verdict: 40 };

/** The selectors that one run of a script has made. Arguments come from the script, and are checked here. */
export class Selectors {
  readonly #draft: Draft;
  readonly #budget: Budget;
  readonly #backtrack: BacktrackingMatch;
  readonly #all: Selector[] = [];
  readonly #matchers = new Map<string, (value: string | undefined) => boolean>();

  constructor(draft: Draft, budget: Budget, backtrack: BacktrackingMatch) {
    this.#draft = draft;
    this.#budget = budget;
    this.#backtrack = backtrack;
  }

  matches(property: string, pattern: string): Handle {
    const matches = this.#matcher(pattern);
    return this.#add('node', [], (row) => matches(this.#draft.property(row as NodeRow, property)));
  }

  /** As in IGV, a property with an empty value does not count. */
  hasProperty(property: string): Handle {
    return this.#add('node', [], (row) => Boolean(this.#draft.property(row as NodeRow, property)));
  }

  matchesLiveRange(property: string, pattern: string): Handle {
    const matches = this.#matcher(pattern);
    return this.#add('live range', [], (position) => {
      const { id, properties } = this.#draft.phase.liveRanges[position];
      return matches(properties.get(property) ?? (property === 'id' ? id : undefined));
    });
  }

  join(quantifier: 'every' | 'some', handles: readonly unknown[]): Handle {
    const domain = handles.length > 0 ? this.#find(handles[0]).domain : 'node';
    const parts = handles.map((handle) => this.#find(handle, domain));
    this.#budget.hold(8 * parts.length);
    return this.#add(domain, parts, (position) => parts[quantifier](({ test }) => test(position)));
  }

  not(handle: unknown): Handle {
    const part = this.#find(handle);
    return this.#add(part.domain, [part], (position) => !part.test(position));
  }

  successorOf(handle: unknown): Handle {
    const part = this.#find(handle, 'node');
    return this.#add('node', [part], (row) => this.#draft.inputsOf(row as NodeRow).some(({ from }) => part.test(from)));
  }

  hasAnyNode(handle: unknown): Handle {
    const part = this.#find(handle, 'node');
    const draft = this.#draft;
    return this.#add('block', [part], (position) =>
      draft
        .rowsOf(draft.setting.blocks()[position])
        .some((row) => draft.decided.forms[row] !== 'removed' && part.test(row)),
    );
  }

  nodes(handle: unknown): NodeRow[] {
    return this.#draft.select(this.#find(handle, 'node').test);
  }

  blocks(handle: unknown): Block[] {
    const { test } = this.#find(handle, 'block');
    return this.#draft.setting.blocks().filter((_, position) => test(position));
  }

  liveRanges(handle: unknown): LiveRange[] {
    const { test } = this.#find(handle, 'live range');
    return this.#draft.phase.liveRanges.filter((_, position) => test(position));
  }

  #add(domain: Domain, parts: readonly Selector[], test: Selector['test']): Handle {
    const depth = 1 + parts.reduce((deepest, part) => Math.max(deepest, part.depth), 0);
    if (depth > DEEPEST_NESTING) throw new IdealscopeError(`selectors nest more than ${DEEPEST_NESTING} levels deep`);
    this.#budget.hold(BYTES.selector);
    const counted = (position: number): boolean => {
      this.#budget.step();
      return test(position);
    };
    return { selector: this.#all.push({ domain, depth, test: counted }) - 1 };
  }

  #find(handle: unknown, domain?: Domain): Selector {
    const number = (handle as Partial<Handle> | null | undefined)?.selector;
    const found = typeof number === 'number' ? (this.#all[number] as Selector | undefined) : undefined;
    if (!found) throw new IdealscopeError('expected a selector, such as matches("name", "Phi")');
    if (domain && found.domain !== domain) {
      throw new IdealscopeError(`expected a selector of ${domain}s, and this one selects ${found.domain}s`);
    }
    return found;
  }

  #matcher(pattern: string): (value: string | undefined) => boolean {
    const known = this.#matchers.get(pattern);
    if (known) return known;
    this.#budget.hold(BYTES.pattern + 100 * pattern.length);
    const matchesWhole = this.#compile(pattern);
    const verdicts = new Map<string, boolean>();
    const matcher = (value: string | undefined): boolean => {
      if (value === undefined) return false;
      if (!verdicts.has(value)) {
        this.#budget.hold(BYTES.verdict);
        verdicts.set(value, matchesWhole(value));
      }
      return verdicts.get(value) === true;
    };
    this.#matchers.set(pattern, matcher);
    return matcher;
  }

  #compile(javaPattern: string): (value: string) => boolean {
    const pattern = withoutPossessiveQuantifiers(javaPattern);
    if (!needsBacktracking(pattern)) return compilePattern(pattern).matchesWhole;
    // A mistake in the pattern is reported on the line that has it.
    this.#backtrack(pattern, '');
    return (value) => this.#backtrack(pattern, value);
  }
}
