import * as v from 'valibot';
import { IdealscopeError, messageOf } from '../../model/errors.ts';
import { count, oneLine } from '../../model/text.ts';
import { parseQuery, type Query } from '../../query/query.ts';

const text = v.pipe(
  v.union([v.string(), v.number()], 'it must be text'),
  v.transform(String),
  v.trim(),
  v.nonEmpty('it is empty'),
);
const WHOLE = 'it must be a whole number';
const amount = v.pipe(v.number(WHOLE), v.integer(WHOLE), v.minValue(0, WHOLE));

const RULE_FIELDS = {
  name: v.optional(text),
  /** A method's name, whole, with or without its class and package. `*` stands for any text. */
  method: v.optional(text),
  /** As `-c`, but every compilation that it matches is checked. */
  compilation: v.optional(text),
  phase: v.optional(text),
  where: text,
  min: v.optional(amount),
  max: v.optional(amount),
};

const RuleSchema = v.strictObject(RULE_FIELDS, ({ expected, path }) => {
  if (!path) return 'a rule must have fields such as "where" and "max"';
  return expected === 'never' ? `a rule has only ${Object.keys(RULE_FIELDS).join(', ')}` : 'it is missing';
});

const RulesFileSchema = v.strictObject(
  {
    version: v.optional(v.literal(1, 'this idealscope knows only version 1')),
    rules: v.pipe(v.array(RuleSchema, 'it must be a list'), v.nonEmpty('the list is empty')),
  },
  'the file must have a list under "rules:", and may have "version: 1"',
);

export type RuleFields = v.InferOutput<typeof RuleSchema>;

/** Says how many nodes a query must match in a phase of some compilations. */
export interface Rule extends Omit<RuleFields, 'name' | 'min' | 'max'> {
  readonly name: string;
  readonly query: Query;
  readonly min: number;
  readonly max: number;
}

/** With neither bound, the query must match at least one node. */
export function makeRule(fields: RuleFields): Rule {
  const { method, compilation, phase, where, max = Infinity, min = max === Infinity ? 1 : 0 } = fields;
  if (min > max) throw new IdealscopeError(`No count is at least ${min} and at most ${max}.`);
  const scope = [(method ?? compilation) && `in ${method ?? compilation}`, phase && `at ${phase}`].filter(Boolean);
  const claim = `${where} must match ${describeBounds({ min, max })}`;
  const name = oneLine(fields.name ?? (scope.length > 0 ? `${scope.join(' ')}, ${claim}` : claim));
  return { ...fields, name, query: parseQuery(where), min, max };
}

/** Such as `at least 1 node`. */
export function describeBounds({ min, max }: Pick<Rule, 'min' | 'max'>): string {
  if (max === 0) return 'no node';
  if (min === max) return `exactly ${count(min, 'node')}`;
  if (max === Infinity) return `at least ${count(min, 'node')}`;
  return min === 0 ? `at most ${count(max, 'node')}` : `${min} to ${count(max, 'node')}`;
}

/** Reads rules from YAML, of which JSON is a part. An error names the file, the line and the field. */
export async function parseRules(source: string, file: string): Promise<Rule[]> {
  const { isNode, LineCounter, parseDocument } = await import('yaml');
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, merge: true, prettyErrors: false });
  const fault = (offset: number, problem: string): IdealscopeError =>
    new IdealscopeError(`${file}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${problem}`);
  const offsetOf = (path: readonly unknown[]): number => {
    const node = document.getIn(path, true);
    return isNode(node) ? (node.range?.[0] ?? 0) : path.length > 0 ? offsetOf(path.slice(0, -1)) : 0;
  };
  // A warning is for a tag that is not known, as in `where: !x y`, which would lose a part of the query.
  const error = document.errors.at(0) ?? document.warnings.at(0);
  if (error)
    throw fault(error.pos[0], `this is not valid YAML. ${error.message}. Quote a query that has ": " or " #".`);

  let content: unknown;
  try {
    content = document.toJS();
  } catch (cause) {
    throw fault(0, messageOf(cause));
  }
  const parsed = v.safeParse(RulesFileSchema, content);
  if (!parsed.success) {
    // A misspelt field is also a missing one, and is the better clue.
    const issue = parsed.issues.find(({ expected }) => expected === 'never') ?? parsed.issues[0];
    const path = issue.path?.map(({ key }) => key) ?? [];
    const field = path.at(-1);
    throw fault(offsetOf(path), `${typeof field === 'string' ? `"${field}": ` : ''}${issue.message}.`);
  }
  return parsed.output.rules.map((fields, index) => {
    try {
      return makeRule(fields);
    } catch (cause) {
      throw fault(offsetOf(['rules', index]), messageOf(cause));
    }
  });
}
