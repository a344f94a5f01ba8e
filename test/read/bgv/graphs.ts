// Graal graphs from text pictures, and the small programs that the tests and the docs use.
import { BgvWriter, portName, type Graph, type GraphNode, type MethodConstant, type NodeClass } from './writer.ts';
import type { Position, Properties } from './writer.ts';

/** A line for each class: its name, its category, its inputs, `>` and its successors, `|` and its name template. */
const CLASSES = `
  Start begin stateAfter:State > next | Start
  Begin begin > next
  End end
  Merge merge stateAfter:State ends*:Association > next
  LoopBegin merge stateAfter:State overflowGuard:Guard ends*:Association > next
  LoopEnd end loopBegin:Association
  LoopExit begin stateAfter:State loopBegin:Association > next
  If controlSplit condition:Condition > trueSuccessor falseSuccessor
  IntegerSwitch controlSplit value > successors*
  Return controlSink result
  Deoptimize controlSink stateBefore:State | Deopt {p#reason/s}
  FixedGuard fixed stateBefore:State condition:Condition > next | FixedGuard(!={p#negated}) {p#reason/s}
  Invoke fixed stateAfter:State callTarget:Extension stateDuring:State > next | Invoke#{p#targetMethod/s}
  MethodCallTarget floating arguments*
  ArrayLength fixed array > next
  LoadIndexed fixed array index boundsCheck:Guard > next
  LoadField fixed object > next | LoadField#{p#field/s}
  StoreField fixed object value stateAfter:State > next | StoreField#{p#field/s}
  NewInstance fixed stateBefore:State > next | New {p#instanceClass/s}
  Unbox fixed value > next
  Box fixed value > next
  Parameter floating | P({p#index})
  Constant floating | C({p#rawvalue}) {p#stampKind}
  Pi floating guard:Guard object
  Add floating x y | +
  Mul floating x y | *
  IntegerLessThan floating x y | <
  IntegerBelow floating x y | |<|
  IsNull floating value
  InstanceOf floating value
  ValuePhi phi merge:Association values* | Phi({i#values})
  ValueProxy proxy loopExit:Association value | ValueProxy({i#value})
  FrameState state outerFrameState:State values* monitorIds*:Association virtualObjectMappings*:State | @{p#code/s}:{p#bci}
  VirtualInstance floating | VirtualInstance {p#type/s}
  VirtualObjectState state object values*
  Call floating > children* | {p#truffleAST}
  Ast - > children* | {p#label}`;

const classes = new Map(
  CLASSES.trim()
    .split('\n')
    .map((line) => {
      const [declaration, template] = line.trim().split(/ \| (.*)/);
      const [[name, category, ...inputs], successors] = declaration.split(' > ').map((part) => part.split(' '));
      const of: NodeClass = { nodeClass: `jdk.graal.compiler.nodes.${name}Node`, template, inputs, successors };
      return [name, { of, category }];
    }),
);

/**
 * A graph from a text picture: `0 Start next=2; 1 Parameter index=0; 2 Return result=1`. A name is one of the class's
 * ports, with `_` for an empty place, or else a property. `more` has the properties that text cannot give, by node.
 */
export function graph(picture: string, more: Record<number, Properties> = {}): Graph {
  const lines = picture.split(/[;\n]/).filter((line) => line.trim());
  const nodes = lines.map((line): GraphNode => {
    const [id, name, ...words] = line.trim().split(/\s+/);
    const { of, category } = classes.get(name)!;
    const node = { id: Number(id), of, ports: {} as Record<string, number[]>, properties: {} as Properties };
    const portNames = [...(of.inputs ?? []), ...(of.successors ?? [])].map(portName);
    for (const [key, value] of words.map((word) => word.split('='))) {
      if (portNames.includes(key)) node.ports[key] = value.split(',').map((id) => (id === '_' ? -1 : Number(id)));
      else node.properties[key] = /^-?[\d.]+$/.test(value) && key !== 'rawvalue' ? Number(value) : value;
    }
    if (name === 'Constant')
      Object.assign(node.properties, { stampKind: 'i32', value: `int[${String(node.properties.rawvalue)}]` });
    Object.assign(node.properties, more[node.id], category !== '-' && { category });
    return node;
  });
  return { nodes };
}

const SUM: MethodConstant = {
  ...{ holder: 'demo.Squares', method: 'sum', parameters: ['[I'], result: 'I', modifiers: 8 },
  bytecode: [...Buffer.from('033c033d1c2abea200131b2a1c2eb80007603c840201a7ffee1bac', 'hex')],
};
const SQUARE: MethodConstant = { ...SUM, method: 'square', parameters: ['I'], bytecode: [0x1a, 0x1a, 0x68, 0xac] };

const inSum = (bci: number, line: number): Position => ({ at: SUM, bci, locations: [['Squares.java', 'Java', line]] });
const inSquare: Position = { at: SQUARE, bci: 2, locations: [['Squares.java', 'Java', 9]], caller: inSum(14, 5) };

/** `int total = 0; for (int i = 0; i < values.length; i++) total += square(values[i]); return total;` */
export function sumOfSquares({ inlined = true, step = 1, scheduled = false } = {}): Graph {
  const square = inlined
    ? '16 LoadIndexed array=1 index=7 next=21; 24 Mul x=16 y=16; 19 Add x=6 y=24'
    : `16 LoadIndexed array=1 index=7 next=18; 17 MethodCallTarget arguments=16 invokeKind=Static
       18 Invoke callTarget=17 stateAfter=23 targetMethod=Squares.square next=21
       23 FrameState values=1,6,7,6,18 localsSize=3 stackSize=2 bci=17; 19 Add x=6 y=18`;
  const at = (bci: number, line: number) => ({ nodeSourcePosition: inSum(bci, line) });
  const state = { code: SUM };
  const { nodes } = graph(
    `0 Start stateAfter=2 next=4; 1 Parameter index=0; 2 FrameState values=1,_,_ localsSize=3 stackSize=0 bci=0
     3 Constant rawvalue=0; 4 End; 5 LoopBegin stateAfter=8 ends=4 next=9
     6 ValuePhi merge=5 values=3,19; 7 ValuePhi merge=5 values=3,20
     8 FrameState values=1,6,7 localsSize=3 stackSize=0 bci=4 sourceLine=4
     9 ArrayLength array=1 next=14; 10 IntegerLessThan x=7 y=9; 11 Begin next=16 relativeFrequency=9
     12 LoopExit loopBegin=5 next=22 relativeFrequency=1; 13 ValueProxy loopExit=12 value=6
     14 If condition=10 trueSuccessor=11 falseSuccessor=12; 15 Constant rawvalue=${step}
     ${square}; 20 Add x=7 y=15; 21 LoopEnd loopBegin=5 endIndex=0; 22 Return result=13`,
    {
      ...{ 2: state, 8: state, 23: state, 5: at(4, 4), 9: at(6, 4), 14: at(7, 4), 18: at(14, 5), 19: at(17, 5) },
      ...{ 16: { ...at(13, 5), elementKind: 'Int' }, 17: { targetMethod: SQUARE }, 20: at(19, 4), 22: at(26, 6) },
      24: { nodeSourcePosition: inSquare },
    },
  );
  // Graal lists a block's phis last, leaves nodes out, and keeps the ids of deleted nodes as negative numbers.
  const blocks = [
    { nodes: [1, 3, 15, 0, 4, -1000000007], successors: [1] },
    { nodes: [5, 9, 10, 14, 6, 7], successors: [2, 3] },
    { nodes: [11, 16, 24, 19, 20, 21], successors: [1] },
    { nodes: [12, 22], successors: [] },
  ];
  return { nodes, blocks: scheduled ? blocks : [] };
}

interface Run {
  readonly version?: number;
  readonly poolSize?: number;
  readonly compileId?: number;
  readonly step?: number;
}

/** One compilation of `sumOfSquares`: parsed, with its call inlined, and with blocks. */
export function javaDump({ compileId = 17, step = 1, ...options }: Run = {}) {
  const properties = { compilationIdentifier: `HotSpotCompilation-${compileId}[Squares.sum(int[])]` };
  const inlining = { class: 'jdk.graal.compiler.phases.common.inlining.InliningPhase' };
  const writer = new BgvWriter(options);
  if (options.version !== 6) writer.document({ 'vm.uuid': '4711' });
  return writer
    .open(`${compileId}:Squares.sum(int[])`)
    .graph('After parsing', { ...sumOfSquares({ inlined: false, step }), properties })
    .graph('After phase %s', { ...sumOfSquares({ step }), properties }, inlining)
    .graph('After high tier', { ...sumOfSquares({ step, scheduled: true }), properties })
    .close().bytes;
}

const EXECUTE: MethodConstant = { holder: 'demo.lang.ClampNode', method: 'execute', result: 'Ljava/lang/Object;' };
const inGuest = (line: number) => {
  const locations: Position['locations'] = [
    ['ClampNode.java', 'Java', 31],
    ['clamp.js', 'js', line, 20, 45],
  ];
  return { nodeSourcePosition: { at: EXECUTE, bci: line, locations } };
};

/** `function clamp(x) { if (x < 0) return report(x); return x * 2; }` after partial evaluation. */
export const clamp = graph(
  `0 Start next=3; 1 Parameter index=1; 2 Constant rawvalue=0; 3 LoadIndexed array=1 index=2 next=5 elementKind=Object
   4 InstanceOf value=3 checkedStamp=java.lang.Integer; 5 FixedGuard condition=4 negated=false reason=TransferToInterpreter next=7
   6 Pi guard=5 object=3; 7 Unbox value=6 next=9; 8 IntegerLessThan x=7 y=2
   9 If condition=8 trueSuccessor=10 falseSuccessor=11; 10 Begin next=13 relativeFrequency=0.1; 11 Begin next=17 relativeFrequency=0.9
   12 MethodCallTarget arguments=6 invokeKind=Special; 13 Invoke callTarget=12 stateAfter=23 targetMethod=OptimizedCallTarget.callDirect next=14
   14 End; 15 Constant rawvalue=2; 16 Mul x=7 y=15; 17 Box value=16 next=18; 18 End
   19 Merge ends=14,18 next=21; 20 ValuePhi merge=19 values=13,17; 21 Return result=20
   22 FrameState values=1 localsSize=1 stackSize=0 bci=3
   23 FrameState outerFrameState=22 values=24,_,13 localsSize=2 stackSize=1 bci=8 virtualObjectMappings=25
   24 VirtualInstance; 25 VirtualObjectState object=24 values=1`,
  {
    9: inGuest(2),
    12: { targetMethod: { holder: 'com.oracle.truffle.runtime.OptimizedCallTarget', method: 'callDirect' } },
    13: inGuest(2),
    22: { code: { holder: 'demo.lang.RootNode', method: 'call' } },
    23: { code: EXECUTE },
    24: {
      type: { class: 'demo.lang.Frame' },
      fields: ['arguments', 'locals'].map((field) => ({ field, holder: 'demo.lang.Frame' })),
    },
  },
);

/** A Truffle compilation: an AST and a call tree in groups of their own, and then the IR. */
export function truffleDump() {
  const callee = graph('0 Start next=2; 1 Parameter index=0; 2 Return result=1');
  const callTree = graph('0 Call truffleAST=clamp children=1; 1 Call truffleAST=report', {
    0: { ir: { graph: clamp } },
    1: { ir: { graph: callee } },
  });
  return new BgvWriter()
    .open('TruffleIR::clamp()')
    .open('AST')
    .graph(
      'After Profiling',
      graph('0 Ast label=Body children=1,2; 1 Ast label=If children=3; 2 Ast label=Mul; 3 Ast label=Less'),
    )
    .close()
    .open('Call Tree')
    .graph('Before Inline', callTree)
    .close()
    .graph('After TruffleTier', {
      ...clamp,
      properties: { compilationIdentifier: 'TruffleHotSpotCompilation-4080[clamp]' },
    })
    .close().bytes;
}
