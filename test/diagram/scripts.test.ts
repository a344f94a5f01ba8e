import { describe, expect, test } from 'vitest';
import { EXAMPLE_SCRIPT } from '../../src/diagram/scripts/example.ts';
import { buildPhase } from '../../src/model/phase.ts';
import { watchdog } from '../../src/node/script-watchdog.ts';
import { phase, phaseOf } from '../dumps.ts';
import { boxes, branch, DEFAULT_FILTERS, draw, edges, figure, picture } from './pictures.ts';

const script = (source: string) => ({ name: 'mine', source });
const scriptLimits = { milliseconds: 60_000 };

async function run(source: string, graph = branch, view: 'sea' | 'cfg' = 'sea') {
  const diagram = await draw(graph, { view, filters: [script(source)], scriptLimits });
  expect(diagram.errors).toEqual([]);
  return diagram;
}

test.each([
  ['matches("name", "If")', '9'],
  ['matches("name", "If.*|Halt")', '9 10 11 14'],
  ['matches("name", "(?i)\\\\p{Lu}oot")', '0'],
  ['matches("name", "If(?!True).+")', '11'],
  ['matches("name", "If[A-Z]\\\\w++")', '10 11'],
  ['matches("name", "(?:If)?+\\\\w*+e|Halt{1,2}+")', '14'],
  ['hasProperty("dump_spec")', '1 6 8'],
  ['and([hasProperty("con"), matches("type", "control")])', '3 10 11'],
  ['or([matches("idx", "1"), matches("idx", "2")])', '1 2'],
  ['not(matches("idx", "1?[1-9]"))', '0 10'],
  ['successorOf(matches("name", "ConI"))', '7 13'],
])('%s selects %s', async (selector, ids) => {
  expect(boxes(await run(`remove(not(${selector}))`))).toBe(ids);
});

test.each([
  ['red', '#ff0000'],
  ['darkGray', '#404040'],
  ['Color.orange', '#ffc800'],
  ['Color.LIGHT_GRAY', '#c0c0c0'],
  ['java.awt.Color.decode("#00A0ff")', '#00a0ff'],
  ['new java.awt.Color(1, 2, 255)', '#0102ff'],
])('colorize takes %s', async (color, paint) => {
  expect(figure(await run(`colorize(matches("name", "If"), ${color})`), '9').paint).toBe(paint);
});

test('styleOutputConnections', async () => {
  const { connections } = await run(`
    styleOutputConnections(matches("name", "ConI"), blue, null);
    styleOutputConnections(matches("name", "ConI"), null, invisibleConnection);`);
  const styled = connections.filter(({ paint, style }) => paint === '#0000ff' && style === 'invisible');
  expect(styled.map(({ edge }) => edge.from)).toEqual(['6', '6']);
});

test.each([
  ['colorizeGradient("n", 0, 18)', ['#4575d4', '#eec050', '#d73027', null]],
  ['colorizeGradientWithMode("n", 0, 99, "logarithmic")', ['#4575d4', '#eec050', '#d73027', null]],
  ['colorizeGradientCustom("n", 0, 18, "Linear", [black, white], [0, 1], 3)', ['#000000', '#808080', '#ffffff', null]],
])('%s', async (source, paints) => {
  const { figures } = await run(source, phase('1 A n=-5; 2 A n=9.1; 3 A n=500; 4 A n=none'));
  expect(figures.map(({ paint }) => paint)).toEqual(paints);
});

test('colorizeLiveRange and matchesLiveRange', async () => {
  const liveRanges = ['[RAX]', '[rS4]'].map((mask, id) => ({ id: `${id}`, properties: new Map([['mask', mask]]) }));
  const graph = buildPhase([], { name: '', edges: [], liveRanges });
  const { rangePaints } = await run('colorizeLiveRange(not(matchesLiveRange("mask", ".*rS.*")), green)', graph);
  expect([...rangePaints]).toEqual([['0', '#00ff00']]);
});

test('the removal of nodes, edges and slots', async () => {
  const graph = phase('1 A; 2 B _ 1 3; 3 C 3; 4 D _ 3; 5 E');
  expect(boxes(await run('removeIncludingOrphans("name", "B")', graph))).toBe('3 4 5');
  expect(edges(await run('removeSelfLoops()', graph))).toBe('1>2 3>2 3>4');
  expect(edges(await run('removeInputs(matches("name", "B"), matches("name", "C"))', graph))).toBe('1>2 3>3 3>4');
  const slots = async (source: string) => picture(await run(source, graph)).slice(1, 4);
  expect(await slots('removeEmptySlots(matches("name", "B"))')).toEqual([
    '(. .) 2 B (.)',
    '(.) 3 C (.)',
    '(. .) 4 D (.)',
  ]);
  expect(await slots('removeUnconnectedSlots(false, true)')).toEqual(['(. . .) 2 B ()', '(.) 3 C (.)', '(. .) 4 D ()']);
});

test.each(['sea', 'cfg'] as const)('removeBlock and hasAnyNode in the %s view', async (view) => {
  const diagram = await run('removeBlock(hasAnyNode(matches("name", "Halt")))', branch, view);
  expect(boxes(diagram)).toMatch(/ 9 10 11 12$/);
});

test('split and combine use the first template that gives text', async () => {
  const diagram = await run(`
    split(matches("name", "ConI"), ["[absent]", "[dump_spec]"]);
    combine(matches("name", "If"), matches("name", "If.+|Bool"), ["[absent]", "to [con]"]);
    combine(matches("name", "CmpI"), matches("name", "Bool"));`);
  expect(picture(diagram)).toEqual(expect.arrayContaining(['(. . #int:3) 7 CmpI (Bool)', '(. .) 9 If (to 0 to 1)']));
});

test('edits are seen by the template and by later filters, and not by the dump', async () => {
  const first = script(`
    editSameProperty(hasProperty("name"), "name", function (v) { return v[0].contains("Cmp") ? "Compare" : v[0]; });
    editProperty(matches("name", "Compare"), ["idx", "absent"], "extra_label", function (v) {
      return split_string(" a  b ").join("+") + "\\n\\n" + v[0] + v[1] + "x".repeat(500);
    });`);
  const second = script('warn("name", "Compare", "category")');
  const diagram = await draw(branch, { filters: [first, second], scriptLimits });
  expect(figure(diagram, '7')).toMatchObject({
    lines: ['7 Compare'],
    details: ['a+b', `7null${'x'.repeat(58)}…`],
    warning: 'data',
  });
  expect(figure(diagram, '9').lines).toEqual(['9 If']);
  expect(branch.opcode(branch.rowOf('7')!)).toBe('CmpI');
});

test('a folded node can be colored', async () => {
  const filters = [...DEFAULT_FILTERS, script('colorize(matches("name", "ConI"), red)')];
  expect(figure(await draw(branch, { filters, scriptLimits }), '7').inputs[1].folded?.paint).toBe('#ff0000');
});

test('scripts are sloppy, and share nothing', async () => {
  await run('undeclared = 010; with (Math) floor(undeclared); matches = null; JSON = null');
  await run('if (typeof undeclared != "undefined") throw "leaked"; matches("a", "b")');
});

test('the example runs, with the lines that it suggests', async () => {
  const real = await phaseOf('jdk25/live-oops.xml.gz', 1);
  const { figures } = await run(EXAMPLE_SCRIPT.replace(/^\/\/ (?=\w+\()/gm, ''), real);
  expect(figures.some(({ paint, details }) => paint === '#4caf50' && details[0]?.startsWith('.'))).toBe(true);
});

describe('a failure', () => {
  async function failureOf(source: string, limits: object = scriptLimits) {
    const filters = [script(`remove(hasProperty("name"));\n${source}`), 'condense-graph'];
    const diagram = await draw(branch, { filters, scriptLimits: limits });
    expect(picture(diagram)).toEqual(picture(await draw(branch, { filters: ['condense-graph'] })));
    expect(diagram.errors).toHaveLength(1);
    return diagram.errors[0];
  }

  test.each([
    ['var = ;', 2, 'SyntaxError'],
    ['\n\nnothing()', 4, "'nothing' is not defined"],
    ['function f() {\nthrow new Error("mine") }\nf()', 3, 'mine'],
    ['colorize("Phi", red)', 2, 'colorize: expected a selector'],
    ['colorize(hasProperty("a"), "url(x)")', 2, 'expected a color'],
    ['removeBlock(hasProperty("a"))', 2, 'selector of blocks'],
    ['matches("name", /If/)', 2, 'expected a string'],
    ['matches("name", "(")', 2, 'bad regular expression'],
    ['colorizeGradientWithMode("n", 0, 1, "cubic")', 2, 'LINEAR'],
    ['editSameProperty(hasProperty("a"), "a")', 2, 'expected a function'],
    ['function f() { f() } f()', 2, 'stack overflow'],
    ['var s = hasProperty("a"); for (;;) s = not(s)', 2, 'levels deep'],
    ['var a = []; for (;;) a.push(new Array(1e5).fill(1))', 2, '64 MB'],
    ['for (var i = 0; ; i++) matches("a", "b" + i)', 2, '64 MB'],
  ])('of %j gives its line and undoes the script', async (source, line, message) => {
    expect(await failureOf(source)).toEqual({ filter: 'mine', line, message: expect.stringContaining(message) });
  });

  test.each([
    'for (;;) try { for (;;); } catch (e) {}',
    '/(a+)+b/.test("a".repeat(60))',
    'throw { get message() { for (;;); } }',
  ])('to end is stopped: %s', async (source) => {
    expect((await failureOf(source, { milliseconds: 150 })).message).toBe('the script ran for more than 0.15 s');
  });

  test('to end is stopped in our own code', async () => {
    const source =
      'var s = hasProperty("a"); for (var i = 0; i < 90; i++) s = or([s, s]); try { remove(s) } catch (e) {}';
    const { errors } = await draw(branch, { filters: [script(source)], scriptLimits: { milliseconds: 300 } });
    expect(errors[0].message).toContain('ran for more');
  });

  test("to end is stopped in the interpreter's library by the watchdog", async () => {
    const source = 'Array.prototype.includes.call({ length: 2 ** 53 - 1 }, 1)';
    expect((await failureOf(source, { milliseconds: 150, watchdog })).message).toContain('ran for more');
  });
});

test('a script sees nothing of its host', async () => {
  const names =
    'process require fetch window self document postMessage XMLHttpRequest setTimeout std os Java load send';
  await run(`
    var outer = matches.constructor("return this")();
    for (var name of split_string("${names}")) if (name in outer) throw new Error(name);`);
});

describe('as in IGV', () => {
  test('an empty value is no property, and an edit that returns null deletes one', async () => {
    const edits = `editSameProperty(matches("idx", "6"), "dump_spec", () => null);
      editSameProperty(matches("idx", "8"), "dump_spec", () => "");`;
    expect(boxes(await run(`${edits} remove(not(hasProperty("dump_spec")))`))).toBe('1');
    expect(boxes(await run(`${edits} remove(not(matches("dump_spec", ".*")))`))).toBe('1 8');
  });

  test('print writes a line, as text', async () => {
    const lines: string[] = [];
    const print = (line: string) => void lines.push(line);
    await draw(branch, { filters: [script('print("a\\x1b", 1 + 1)')], scriptLimits: { ...scriptLimits, print } });
    expect(lines).toEqual(['a\\u001b 2']);
  });

  test('the liveness lists are always set, and are numbers with commas', async () => {
    const label = script(
      'editProperty(hasProperty("idx"), ["uses", "kills", "liveout"], "name", (v) => v[0].length + v[1].length + v[2].length >= 0 && v[0] + ";" + v[1])',
    );
    const onlyScheduled = script('remove(not(matches("idx", "184|42")))');
    const diagram = await draw(await phaseOf('jdk25/saxpy.xml.gz', 93), {
      filters: ['show-liveness-information', onlyScheduled, label],
      scriptLimits,
    });
    expect(diagram.figures.map(({ lines }) => lines[0]).sort()).toEqual(['184 4, 85, 87;87', '42 ;']);
  });
});
