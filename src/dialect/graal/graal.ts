import type { DeriveProperty, Dialect } from '../dialect.ts';
import { parseBytecodes } from '../bytecodes.ts';
import { namesMethod, sourceFileOf } from '../method-names.ts';
import { checkPhase } from './check.ts';
import { codeOf } from './code.ts';
import { comparison } from './comparison.ts';
import { controlGraphOf } from './control.ts';
import { filters } from './filters/filters.ts';
import { frequencyOf, isBackEdge, spineOf } from './flow.ts';
import { inputRolesOf } from './input-roles.ts';
import { inferPositions } from './inferred-positions.ts';
import { jvmStateOf } from './jvm-state.ts';
import { categoryOf, edgeCategoryOf, isConstant, isFixed, operandsOf } from './kinds.ts';
import { constantLabel, detailsOf, labelOf, outputNumberOf } from './labels.ts';
import { loopsOf } from './loops.ts';
import { memory } from './memory.ts';
import { classes } from './node-classes.ts';
import { describeInnermostFrame, framesOf, guestLocationOf } from './positions.ts';
import { blockFrequency, blocksOf, blocksOfAllNodes } from './schedule.ts';

/** The compiler of GraalVM, Truffle and Native Image. */
export const graal: Dialect = {
  name: 'Graal',
  categoryOf,
  edgeCategoryOf,
  templates: [
    { title: 'Id and label', template: '[idx] [label]' },
    { title: 'Label only', template: '[label]' },
    { title: 'Classes', template: '[idx] [label]\n[name]' },
    { title: 'Types', template: '[idx] [label]\n[stamp]' },
    { title: 'Java position', template: '[idx] [label]\n[position]' },
    { title: 'Guest position', template: '[idx] [label]\n[guestPosition]' },
  ],
  queryExamples: [
    ['Invoke', 'Text in the label or any property'],
    ['13', 'The node with this id'],
    ['name=FixedGuard', 'An exact value'],
    ['name~^Store', 'A regular expression'],
    ['has:guestPosition', 'Nodes with a property'],
    ['B2', 'A block'],
    ['category=phi not (has:loop)', 'All terms must hold'],
    ['input(name=Parameter)', 'By an input; or user(…)'],
  ],
  labelOf,
  detailsOf,
  constantTextOf: (phase, row) => (isConstant(phase, row) ? constantLabel(phase, row) : undefined),
  operandsOf,
  inferPositions,
  outputNumberOf,
  nodeInTitle: () => undefined,
  derivedProperties: new Map<string, DeriveProperty>([
    ['frequency', (phase, row) => frequencyOf(phase, row)?.toString()],
    ['position', describeInnermostFrame],
    ['guestPosition', guestLocationOf],
  ]),
  inferredProperties: new Map(),
  controlFlow: {
    isControl: isFixed,
    isRoot: () => false,
    successorsOf: (phase, row) => controlGraphOf(phase).successors[row],
    isBackEdge,
    spineOf,
    blocksOf,
    blocksOfAllNodes,
    blockFrequency,
  },
  inputRolesOf,
  codeOf,
  loopsOf,
  classes,
  memory,
  jvmStateOf,
  positions: { framesOf, namesMethod, sourceFileOf, parseBytecodes },
  comparison,
  // The back end has no graph to dump, and a compilation that bails out dumps its graph under the exception's name.
  pipeline: {
    isHalfBuilt: (title) => /^(initial state|Before phase \w*(PhaseSuite|GraphBuilder\w*))$/.test(title),
    isFinal: (title) => /^After (low tier|code (generation|installation))$/i.test(title),
    isFailure: (title) => /^Exception: /.test(title),
    causeOfFailure: ({ name }) => name.replace('Exception: ', ''),
  },
  filters,
  check: checkPhase,
};
