import { expect, test } from 'vitest';
import { blocksOf } from '../../src/dialect/c2/schedule.ts';
import { categoryOf } from '../../src/dialect/c2/category.ts';
import { CATEGORIES } from '../../src/dialect/category.ts';
import { buildPhase, type Phase } from '../../src/model/phase.ts';
import { compilationOf, phase, phaseOf } from '../dumps.ts';
import { boxes, branch, DEFAULT_FILTERS, draw, figure, foldedNodes } from './pictures.ts';

const filtered = (graph: Phase, ...filters: string[]) => draw(graph, { filters });

/** Node 1, with properties that a picture cannot spell, between a source and a user. */
const around = (properties: Record<string, string>) =>
  buildPhase(
    [{ name: 'Source' }, properties, { name: 'User' }].map((own, id) => ({
      id: String(id),
      properties: Object.entries(own),
    })),
    { name: '', edges: [0, 1].map((from) => ({ from: String(from), to: String(from + 1), index: 0 })) },
  );

test.each([
  ['ConI', 'int:', '#int:-138', '-138'],
  ['ConI', 'int:', '#int:max-2', 'max-2'],
  ['ConL', 'long:', '#long:288', '288L'],
  ['ConL', 'long:', '#long:minint', 'minint'],
  ['ConF', 'ftcon:', '#ftcon:0.750000', '0.75f'],
  ['ConD', 'dblcon:', '#dblcon:100.000000', '100.0'],
  ['ConP', 'anyptr:', '#NULL', 'null'],
  ['ConN', 'narrowoop:', '#narrowoop: null', 'null'],
  ['ConP', 'rawptr:', '#0x00007fa178c00000', '0x…c00000'],
  ['ConP', 'inst:', '#java/lang/String (java/io/Serializable):exact *  Oop:java/lang/String', 'String'],
  ['ConP', 'inst:', '#Link:exact *', 'Link'],
  ['ConP', 'ary:', '#byte[int:4]:Constant:exact *', 'byte[]'],
  ['ConP', 'instklass:', '#precise Demo$Point: 0x00007f4e4c14c520:Constant:exact *', 'Point.klass'],
  ['ConP', 'klass:', '#precise klass [Ljava/lang/Object;: 0x00007f4e:Constant:exact *', 'Object[].klass'],
  ['loadConI', 'int:', '#-130/0xffffff7e', '-130'],
  ['loadConL0', 'long:', '#0/0x0000000000000000', '0L'],
  ['Bool', 'int:', '[ne]', '≠'],
  ['ConvI2L', 'long:', '#long:0..8:www', 'I→L'],
  ['DecodeN', 'inst:', '', 'N→P'],
  ['Proj', 'memory', '#2  Memory: @BotPTR *+bot, idx=Bot;', 'M'],
  ['Proj', 'int:', '#5', '#5'],
  ['CatchProj', 'control', '#1@bci -1', 'exc'],
  ['JumpProj', 'control', '#24@bci 1308', '#24'],
])('%s %s %s is condensed to %s', async (name, type, dump_spec, label) => {
  expect(foldedNodes(await filtered(around({ name, type, dump_spec }), 'condense-graph'))).toMatchObject([{ label }]);
});

test.each(['jdk11/branches.xml.gz', 'jdk17/branches.xml.gz', 'jdk25/branches.xml.gz', 'jdk25/text-verbose.xml'])(
  'every integer constant of %s is folded and shown by its value',
  async (name) => {
    const parsed = await phaseOf(name, 1);
    const diagram = await filtered(parsed, ...DEFAULT_FILTERS);
    const constants = foldedNodes(diagram).filter(({ id }) => parsed.opcode(parsed.rowOf(id)!) === 'ConI');
    expect(constants.length).toBeGreaterThan(2);
    for (const { label } of constants) expect(label).toMatch(/^-?\d+$/);
    expect(diagram.figures.filter(({ lines }) => / (Con.?|Parm|IfTrue|Bool)$/.test(lines[0]))).toEqual([]);
  },
);

test.each([
  ['CallStaticJava', "# Static uncommon_trap(reason='null_check' action='none')  void ( int )", ['trap: null_check']],
  ['CallStaticJavaDirect', "Static wrapper for: uncommon_trap(reason='predicate') # void", ['trap: predicate']],
  ['CallDynamicJava', '# Dynamic  java.lang.Object::hashCode int ( java/lang/Object * )', ['Object::hashCode']],
  ['CallStaticJavaDirect', 'Static MethodHandle  java.lang.invoke.A::invokeBasic()L # void', ['A::invokeBasic()L']],
  ['CallStaticJava', '# Static C2 Runtime new_array  rawptr:NotNull ( int )', ['new_array']],
  ['CallLeafNoFPDirect', 'jbyte_arraycopy # void ( long )', ['jbyte_arraycopy']],
  ['CallUseSpillCopy', 'Oop:java/lang/String', []],
  ['CountedLoop', 'inner stride: 1 pre of N219', ['pre']],
  ['CountedLoop', 'stride: 1  strip mined', []],
  ['ParsePredicate', '#Loop_Limit_Check', ['Loop Limit Check']],
  ['RangeCheck', '#Init Value Assertion Predicate  P=0.999999', ['Init Value Assertion Predicate']],
])('the second line of %s %s is %j', async (name, dump_spec, details) => {
  expect(figure(await filtered(around({ name, dump_spec }), 'show-custom-node-info'), '1').details).toEqual(details);
});

test('types are shown once unless they differ', async () => {
  const graph = phase('1 A phase_type=int:1 bottom_type=int; 2 A phase_type=int bottom_type=int; 3 A bottom_type=long');
  const { figures } = await filtered(graph, 'show-types');
  expect(figures.map(({ details }) => details)).toEqual([['int:1', 'bottom: int'], ['int'], ['long']]);
});

test.each(CATEGORIES)('%s nodes and edges are colored and hidden', async (category) => {
  const real = await phaseOf('jdk25/live-oops.xml.gz', 1);
  const isOf = (id: string) => categoryOf(real, real.rowOf(id)!) === category;
  const hidden = await filtered(real, 'color-by-category', `hide-${category}-edges`);
  expect(hidden.figures.map(({ paint }) => paint === category)).toEqual(real.ids.map(isOf));
  expect(hidden.connections.map(({ style, paint }) => [style === 'invisible', paint === category])).toEqual(
    real.edges.map(({ from }) => [isOf(from), isOf(from)]),
  );
  expect(boxes(await filtered(real, `hide-${category}-subgraph`))).toBe(real.ids.filter((id) => !isOf(id)).join(' '));
});

test('control flow alone keeps its exits', async () => {
  expect(boxes(await filtered(branch, 'show-control-flow-only'))).toBe('0 2 3 9 10 11 12 13 14');
});

test('frequency runs from cool to warm', async () => {
  const { figures } = await filtered(phase('1 A frequency=0; 2 A frequency=900; 3 A'), 'color-by-execution-frequency');
  expect(figures.map(({ paint }) => paint)).toEqual(['#4575d4', '#d73027', null]);
});

test('escape analysis is shown, colored and isolated', async () => {
  const graph = phase(
    `1 A ea_node=JavaObject(3) escape_state=NoEscape; 2 B ea_node=Field escape_state=GlobalEscape; 3 C`,
  );
  const filters = ['show-connection-graph-info', 'color-by-escape-analysis-state', 'show-connection-graph-nodes-only'];
  expect((await filtered(graph, ...filters)).figures).toMatchObject([
    { details: ['JavaObject(3)', 'NoEscape'], paint: '#4caf50' },
    { details: ['Field', 'GlobalEscape'], paint: '#e5534b' },
  ]);
  expect((await filtered(branch, ...filters)).figures).toHaveLength(branch.size);
});

test.each([1, undefined])("hide-root-block removes the first of a listing's blocks in phase %s", async (position) => {
  const real = await phaseOf('jdk25/live-oops.xml.gz', position);
  const blocks = blocksOf(real);
  const left = await draw(real, { view: 'cfg', blocks, filters: ['hide-root-block'] });
  expect(left.blocks.map(({ name }) => name)).toEqual(blocks.blocks.slice(1).map(({ name }) => name));
});

test.each([
  ['hide-uncommon-trap-blocks', /uncommon_trap/],
  ['hide-exception-blocks', /CreateEx|Rethrow/],
])('%s removes those blocks and no others, before and after matching', async (filter, mark) => {
  for (const position of [1, undefined]) {
    const real = await phaseOf('jdk25/live-oops.xml.gz', position);
    const options = { view: 'cfg', template: '[name] [dump_spec]' } as const;
    const { blocks, figures } = await draw(real, options);
    const unmarked = blocks.filter((block) => !block.figures.some((at) => mark.test(figures[at].lines[0])));
    expect(unmarked.length).toBeLessThan(blocks.length);
    const left = await draw(real, { ...options, filters: [filter] });
    expect(left.blocks.map(({ name }) => name)).toEqual(unmarked.map(({ name }) => name));
  }
});

test('register allocation shows liveness, its own nodes and faded stack slots', async () => {
  const compilation = await compilationOf('jdk25/spills.xml.gz');
  const real = await compilation.readPhase(
    compilation.phases.findLast(({ name }) => /Fix up spills/i.test(name))!.position,
  );
  const filters = ['show-liveness-information', 'show-register-allocation-only', 'color-live-ranges-by-allocation'];
  const { figures, rangePaints } = await draw(real, { filters, template: '[name]\n[kills]' });
  expect(figures.map(({ lines }) => lines[0])).not.toContain('Region');
  const killer = figures.find(({ lines, details }) => lines.length > 1 && details[0].startsWith('def'))!;
  expect(killer.details).toEqual([
    expect.stringContaining(`; kill L${killer.lines[1].replaceAll(', ', ' L')}`),
    expect.stringMatching(/^live L/),
  ]);
  expect(rangePaints.size).toBeGreaterThan(0);
  for (const { id, properties } of real.liveRanges) {
    expect(rangePaints.has(id)).toBe(properties.get('mask')!.startsWith('[rS'));
  }
});

test('a broken graph has a warning on the faulty node', async () => {
  const { figures } = await filtered(await phaseOf('derived/broken-graphs.xml', 2), ...DEFAULT_FILTERS);
  expect(figures.filter(({ warning }) => warning).map(({ id }) => id)).toContain('213');
});
