import { NODE_CLASSES, type NodeClass } from '../dialect/node-classes.ts';
import { messageOf } from '../model/errors.ts';
import { compilePattern, type Pattern } from './pattern.ts';
import { QueryError } from './query-error.ts';
import { tokenize, type Order, type Token } from './tokens.ts';

export type Query =
  | { readonly kind: 'and' | 'or'; readonly terms: readonly Query[] }
  | { readonly kind: 'not' | QueryFunction; readonly term: Query }
  | { readonly kind: 'text' | 'idx' | 'id' | 'block' | 'liveRange'; readonly value: string }
  | { readonly kind: 'class'; readonly nodeClass: NodeClass }
  | { readonly kind: 'has'; readonly property: string }
  | { readonly kind: 'equals'; readonly property: string; readonly value: string }
  | { readonly kind: 'order'; readonly property: string; readonly order: Order; readonly limit: number }
  | { readonly kind: 'pattern'; readonly property: string; readonly pattern: Pattern };

const FUNCTIONS = ['input', 'user', 'loop', 'dominates', 'dominated'] as const;
type QueryFunction = (typeof FUNCTIONS)[number];

/** Parsing and evaluation recurse once for each level. */
const DEEPEST_NESTING = 100;

/** Throws a QueryError at the first mistake. */
export function parseQuery(text: string): Query {
  return new Parser(text).parse();
}

class Parser {
  readonly #text: string;
  readonly #tokens: readonly Token[];
  #position = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = tokenize(text);
  }

  parse(): Query {
    if (this.#isAt('end')) this.#fail(0, 'it is empty; give some text, an idx or a condition such as name=AddI');
    const query = this.#alternatives(0);
    if (!this.#isAt('end')) this.#fail(this.#next.offset, 'this ) closes no bracket');
    return query;
  }

  #alternatives(depth: number): Query {
    const terms = [this.#conjunction(depth)];
    while (this.#takeKeyword('or')) terms.push(this.#conjunction(depth));
    return terms.length === 1 ? terms[0] : { kind: 'or', terms };
  }

  #conjunction(depth: number): Query {
    const terms = [this.#term(depth)];
    while (!this.#isAt('end') && !this.#isAt(')') && !this.#isAtKeyword('or')) {
      this.#takeKeyword('and');
      terms.push(this.#term(depth));
    }
    return terms.length === 1 ? terms[0] : { kind: 'and', terms };
  }

  #term(depth: number): Query {
    const token = this.#next;
    if (depth > DEEPEST_NESTING) this.#fail(token.offset, `it nests more than ${DEEPEST_NESTING} levels deep`);
    if (this.#takeKeyword('not')) return { kind: 'not', term: this.#term(depth + 1) };
    if (this.#isAtKeyword('or') || this.#isAtKeyword('and')) {
      this.#fail(token.offset, 'a term must come before this word; quote it to search for it');
    }
    if (token.kind === '(') return this.#bracketed(depth);
    this.#position++;
    if (token.kind === 'comparison') return this.#comparison(token);
    if (token.kind === 'word') return this.#word(token.text, token.offset, depth);
    if (token.kind !== 'quoted') this.#fail(token.offset, 'a term is missing here');
    if (!token.text.trim()) this.#fail(token.offset, 'there is no text between these quotes');
    return { kind: 'text', value: token.text };
  }

  #bracketed(depth: number): Query {
    const opening = this.#tokens[this.#position++];
    const query = this.#alternatives(depth + 1);
    if (!this.#isAt(')')) this.#fail(opening.offset, 'this ( is never closed');
    this.#position++;
    return query;
  }

  #comparison({ property, operator, value, valueOffset }: Token & { kind: 'comparison' }): Query {
    if (operator === '=') return { kind: 'equals', property, value };
    if (operator === '!=') return { kind: 'not', term: { kind: 'equals', property, value } };
    if (operator !== '~') return { kind: 'order', property, order: operator, limit: Number(value) };
    try {
      return { kind: 'pattern', property, pattern: compilePattern(value) };
    } catch (error) {
      this.#fail(valueOffset, messageOf(error));
    }
  }

  #word(word: string, offset: number, depth: number): Query {
    if (this.#isAt('(')) {
      const kind = FUNCTIONS.find((name) => name === word);
      if (kind) return { kind, term: this.#bracketed(depth) };
      if (this.#next.offset === offset + word.length) {
        this.#fail(
          offset,
          `the functions are ${FUNCTIONS.map((name) => `${name}(...)`).join(', ')}; quote text that has brackets`,
        );
      }
    }
    if (word === 'has:') this.#fail(offset + word.length, "a property's name must follow has:");
    if (word === 'id:') this.#fail(offset + word.length, "a node's id must follow id:");
    if (/^is:(?!:)/.test(word)) return this.#nodeClass(word.slice('is:'.length), offset + 'is:'.length);
    if (/^has:(?!:)/.test(word)) return { kind: 'has', property: word.slice('has:'.length) };
    if (/^id:(?!:)/.test(word)) return { kind: 'id', value: word.slice('id:'.length) };
    if (/^\d+$/.test(word)) return { kind: 'idx', value: word };
    if (/^[BL]\d+$/.test(word)) return { kind: word[0] === 'B' ? 'block' : 'liveRange', value: word.slice(1) };
    return { kind: 'text', value: word };
  }

  #nodeClass(name: string, offset: number): Query {
    const nodeClass = NODE_CLASSES.find((known) => known === name);
    if (!nodeClass) this.#fail(offset, `one of these must follow is: ${NODE_CLASSES.join(', ')}`);
    return { kind: 'class', nodeClass };
  }

  get #next(): Token {
    return this.#tokens[this.#position];
  }

  #isAt(kind: Token['kind']): boolean {
    return this.#next.kind === kind;
  }

  /** `Or` and `And` are not keywords: they are how the opcodes `OrI` and `AndL` begin. */
  #isAtKeyword(keyword: string): boolean {
    const token = this.#next;
    return token.kind === 'word' && (token.text === keyword || token.text === keyword.toUpperCase());
  }

  #takeKeyword(keyword: string): boolean {
    const found = this.#isAtKeyword(keyword);
    if (found) this.#position++;
    return found;
  }

  #fail(offset: number, reason: string): never {
    throw new QueryError(this.#text, offset, reason);
  }
}

/** The properties that a query asks about. */
export function propertiesIn(query: Query): string[] {
  if ('terms' in query) return query.terms.flatMap(propertiesIn);
  return 'term' in query ? propertiesIn(query.term) : 'property' in query ? [query.property] : [];
}

/** A term that names one node by its number. */
export interface NodeNumber {
  readonly kind: 'idx' | 'id';
  readonly value: string;
}

/** The nodes from which a query's functions start, such as 1048 in `loop(1048)`. */
export function startNodesIn(query: Query, isArgument = false): NodeNumber[] {
  if ('terms' in query) return query.terms.flatMap((term) => startNodesIn(term, isArgument));
  if ('term' in query) return startNodesIn(query.term, isArgument || query.kind !== 'not');
  const { kind } = query;
  return isArgument && (kind === 'idx' || kind === 'id') ? [{ kind, value: query.value }] : [];
}
