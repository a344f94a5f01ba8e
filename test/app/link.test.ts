import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFragment, toFragment, type ViewLink } from '../../app/state/persist/link.ts';
import { FOLD_KINDS } from '../../src/model/folding.ts';
import { DEFAULT_FILTERS, newTabState, type TabState } from '../../src/workspace/tab-state.ts';

const key = fc.constantFrom('1', '12', '2.3');
const position = fc.integer({ min: 1, max: 500 });
const refs = fc.array(fc.record({ compilation: key, phase: position, id: fc.string({ unit: 'grapheme' }) }), {
  maxLength: 4,
});
const comparison = fc.record({
  compilation: fc.option(key),
  phase: fc.option(position),
  sideBySide: fc.boolean(),
  onlyChanges: fc.boolean(),
  bookkeeping: fc.boolean(),
});
const views = fc.record<TabState>({
  compilation: key,
  phase: position,
  comparison: fc.option(comparison),
  view: fc.constantFrom('sea', 'blocks', 'cfg'),
  raw: fc.boolean(),
  engine: fc.constantFrom(null, 'layered', 'elk'),
  template: fc.string({ unit: 'grapheme' }),
  filters: fc.shuffledSubarray(DEFAULT_FILTERS).map((some) =>
    [...some, ...DEFAULT_FILTERS.filter((one) => !some.includes(one))].map(({ id }, i) => ({
      id,
      on: i < some.length,
    })),
  ),
  selection: refs,
  only: fc.option(refs),
  hidden: refs,
  revealed: refs,
  moves: fc.constant([]),
  folds: fc.option(fc.subarray([...FOLD_KINDS])),
  groups: refs.map((nodes) => nodes.map((node, i) => ({ tag: ['loop', 'method4.-1'][i % 2], node, open: i < 2 }))),
});

const read = (fragment: string) => (fromFragment(fragment, '[name]') as ViewLink).view;
const filtersOn = (view: TabState) => ({ ...view, filters: view.filters.filter(({ on }) => on) });

test('a link gives back its view', () => {
  fc.assert(
    fc.property(views, (view) => void expect(filtersOn(read(toFragment({ view })))).toEqual(filtersOn(view))),
    { seed: 1 },
  );
});

test('a link of version 1 opens as it was made', () => {
  const view = read(
    '#v=1&c=2.3&p=7&from=auto&side=1&view=cfg&text=%5Bidx%5D&filters=show-types&select=7:12,13;1@4:9&only=',
  );
  expect(filtersOn(view)).toEqual({
    ...newTabState({ compilation: '2.3', phase: 7 }, '[idx]'),
    comparison: { compilation: null, phase: null, sideBySide: true, onlyChanges: false, bookkeeping: false },
    view: 'cfg',
    filters: [{ id: 'show-types', on: true }],
    selection: [
      { compilation: '2.3', phase: 7, id: '12' },
      { compilation: '2.3', phase: 7, id: '13' },
      { compilation: '1', phase: 4, id: '9' },
    ],
    only: [],
  });
});

test('scripts go neither into a link nor out of one', () => {
  const view = { ...newTabState({ compilation: '1', phase: 1 }, ''), filters: [{ id: 'script:mine', on: true }] };
  expect(toFragment({ view })).not.toContain('mine');
  expect(filtersOn(read('#filters=script:mine')).filters).toEqual([]);
});

test.each([
  ['#p=0', 'damaged'],
  ['#view=tree', 'damaged'],
  ['#select=1:%25', 'damaged'],
  ['#v=2', 'newer'],
])('%s is refused as %s', (fragment, reason) => {
  expect(fromFragment(fragment, '')).toContain(reason);
});
