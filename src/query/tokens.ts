import { QueryError } from './query-error.ts';

export type Order = '<' | '<=' | '>' | '>=';
type Operator = '=' | '!=' | '~' | Order;

export type Token = { readonly offset: number } & (
  | { readonly kind: '(' | ')' | 'end' }
  | { readonly kind: 'word' | 'quoted'; readonly text: string }
  | {
      readonly kind: 'comparison';
      readonly property: string;
      readonly operator: Operator;
      readonly value: string;
      readonly valueOffset: number;
    }
);

/** Some text of a query, and the offset just after it. */
type Scanned = readonly [text: string, end: number];

const BLANKS = /\s*/y;
const WORD = /(?:(?!!=)[^\s()=~])*/y;
const OPERATOR = /(?:\s*(?:!=|=|~))?/y;
// Only a name before the sign and a number after it make a comparison, so `<init>` and `vectory<F,8>` stay text.
const ORDERING = /(([a-z_]\w*)\s*([<>]=?)\s*)(-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)(?![^\s)])/iy;

/** Splits a query into tokens, of which the last is `end`. */
export function tokenize(query: string): Token[] {
  const tokens: Token[] = [];
  let offset = scan(BLANKS, query, 0)[1];
  while (offset < query.length) {
    const [token, end] = readToken(query, offset);
    tokens.push(token);
    offset = scan(BLANKS, query, end)[1];
  }
  tokens.push({ kind: 'end', offset });
  return tokens;
}

function readToken(query: string, offset: number): [token: Token, end: number] {
  const first = query[offset];
  if (first === '(' || first === ')') return [{ kind: first, offset }, offset + 1];
  ORDERING.lastIndex = offset;
  const ordering = ORDERING.exec(query);
  if (ordering) {
    const [whole, lead, property, operator, value] = ordering;
    const comparison = { property, operator: operator as Order, value, valueOffset: offset + lead.length, offset };
    return [{ kind: 'comparison', ...comparison }, offset + whole.length];
  }
  const quoted = isQuote(first);
  const [text, end] = quoted ? readQuoted(query, offset) : scan(WORD, query, offset);
  const [spaced, afterOperator] = scan(OPERATOR, query, end);
  if (!spaced) return [{ kind: quoted ? 'quoted' : 'word', text, offset }, end];

  const operator = spaced.trim() as Operator;
  if (!text) throw new QueryError(query, offset, `a property's name must come before ${operator}, as in name=AddI`);
  // Only `name = AddI` has blanks after its operator; in `name= or ...` the value is missing.
  const valueOffset = spaced === operator ? afterOperator : scan(BLANKS, query, afterOperator)[1];
  const [value, afterValue] = readValue(query, valueOffset, operator);
  return [{ kind: 'comparison', property: text, operator, value, valueOffset, offset }, afterValue];
}

function readValue(query: string, start: number, operator: Operator): Scanned {
  if (isQuote(query[start])) return readQuoted(query, start);
  if (query[start] === '=' || query[start] === '~') {
    throw new QueryError(query, start, 'the operators are =, != and ~; quote a value that starts like one');
  }
  const end = endOfBareValue(query, start, operator === '~');
  if (end === start) throw new QueryError(query, start, `a value must follow ${operator}`);
  return [query.slice(start, end), end];
}

/** A bare value keeps its own brackets, so that `input(name~^(Load|Store))` needs no quotes. */
function endOfBareValue(query: string, start: number, isPattern: boolean): number {
  let depth = 0;
  let inClass = false;
  for (let at = start; at < query.length; at++) {
    const character = query[at];
    if (isPattern && character === '\\') at++;
    else if (/\s/.test(character)) return at;
    else if (inClass) inClass = character !== ']';
    else if (character === '[') inClass = isPattern;
    else if (character === '(') depth++;
    else if (character === ')' && depth-- === 0) return at;
  }
  return query.length;
}

/** A backslash escapes the quote. Before anything else it stays, for the sake of regular expressions. */
function readQuoted(query: string, start: number): Scanned {
  const quote = query[start];
  let text = '';
  for (let at = start + 1; at < query.length; at++) {
    if (query[at] === quote) return [text, at + 1];
    if (query[at] === '\\') text += query[++at] === quote ? '' : '\\';
    text += query[at];
  }
  throw new QueryError(query, start, `this ${quote} is never closed`);
}

function isQuote(character: string): boolean {
  return character === '"' || character === "'";
}

function scan(expression: RegExp, query: string, start: number): Scanned {
  expression.lastIndex = start;
  const text = expression.exec(query)?.[0] ?? '';
  return [text, start + text.length];
}
