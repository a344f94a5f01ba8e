import type { Dialect } from '../dialect.ts';
import { namesMethod, sourceFileOf } from '../method-names.ts';
import { parseBytecodes } from '../bytecodes.ts';
import { inferPositions, inheritPositions } from './ancestry/infer-positions.ts';
import { categoryOf, inferredCategoryOf } from './category.ts';
import { checkPhase } from './check.ts';
import { codeOf } from './code/code-line.ts';
import { constantTextOf } from './code/operand-text.ts';
import { comparison } from './compare/rules.ts';
import { controlGraphOf } from './control.ts';
import { filters } from './filters/filters.ts';
import { isBackEdge, spineOf } from './flow.ts';
import { inputRolesOf } from './input-roles.ts';
import { detailsOf, labelOf } from './label.ts';
import { liveRangeOf } from './live-ranges.ts';
import { blockLiveness, nodeLiveness } from './liveness.ts';
import { loopsOf } from './loops/loop-tree.ts';
import { memoryFlow } from './memory.ts';
import { nodeClasses } from './node-classes.ts';
import { findOopMaps, hasOopMaps, safepointAt, safepointsHolding, safepointsOf, traceOf } from './oopmaps.ts';
import { operandsOf } from './precedence-edges.ts';
import { pipeline } from './pipeline.ts';
import { framesOf } from './positions.ts';
import { registerOf } from './registers.ts';
import { runFactsOf } from './run-facts.ts';
import { blockFrequency, blocksOf, blocksOfAllNodes } from './schedule.ts';
import { spillCopiesOf, spillKindOf } from './spills.ts';
import { jvmStateOf } from './state/jvm-state.ts';
import { nodeInTitle } from './titles.ts';
import { factOf, INFERRED_FACTS } from './node-text/facts.ts';
import { nodeLineOf } from './node-text/print.ts';

/** HotSpot's optimizing compiler. */
export const c2: Dialect = {
  name: 'C2',
  categoryOf,
  labelOf,
  detailsOf,
  constantTextOf,
  nodeLineOf,
  operandsOf,
  outputNumberOf: (phase, row) => Number(factOf(phase, row, 'con')) || 0,
  nodeInTitle,
  isBlank: (name, value) => name === 'reg' && value === '<OptoReg::-1>',
  derivedProperties: new Map(),
  inferredProperties: new Map([['category', inferredCategoryOf], ...INFERRED_FACTS]),
  controlFlow: {
    isControl: (phase, row) => controlGraphOf(phase).roles[row] !== null,
    isRoot: (phase, row) => phase.opcode(row) === 'Root',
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
  classes: nodeClasses,
  memory: memoryFlow,
  jvmStateOf,
  inferPositions,
  inheritPositions,
  positions: { framesOf, namesMethod, sourceFileOf, parseBytecodes },
  runFactsOf,
  comparison,
  pipeline,
  filters,
  check: checkPhase,
  backEnd: {
    registerOf,
    hasRegisters: (phase) => phase.propertyNames.has('reg'),
    liveRangeOf,
    nodeLiveness,
    blockLiveness,
    spillKindOf,
    spillCopiesOf,
    hasOopMaps,
    findOopMaps,
    liveRangeProperty: 'lrg',
    safepointsOf,
    safepointAt,
    safepointsHolding,
    traceOf,
  },
};
