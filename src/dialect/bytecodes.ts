import type { Bytecode } from './positions.ts';

interface Draft extends Bytecode {
  operands: string;
  readonly profile: string[];
}

const INSTRUCTION = /^ {0,4}(\d+) +([a-z][a-z\d_]*)(?: (.*))?$/s;
const PROFILE = /^ *\d+ +bci: *(\d+) +(.*)$/s;
const LOADS_CONSTANT = /^(fast_a)?ldc(_w)?$/;

/** Reads `Method.bytecodes`. A line that is neither an instruction nor a profile continues the line before it. */
export function parseBytecodes(listing: string): Bytecode[] {
  const instructions = new Map<number, Draft>();
  let last: Draft | undefined;
  let profiled: Draft | undefined;
  for (const line of listing.split(/\r?\n/)) {
    const instruction = instructionIn(line, last);
    const profile = last && LOADS_CONSTANT.test(last.opcode) ? null : PROFILE.exec(line);
    if (instruction) {
      instructions.set(instruction.bci, instruction);
      last = instruction;
      profiled = undefined;
    } else if (profile) {
      profiled = instructions.get(Number(profile[1])) ?? last;
      profiled?.profile.push(squeezed(profile[2]));
    } else if (profiled) {
      if (line.trim()) profiled.profile.push(squeezed(line));
    } else if (last) {
      last.operands += `\n${line}`;
    }
  }
  return [...instructions.values()].map((draft) => ({ ...draft, operands: draft.operands.trim() }));
}

function instructionIn(line: string, previous: Bytecode | undefined): Draft | undefined {
  const match = INSTRUCTION.exec(line);
  if (!match || PROFILE.test(line)) return undefined;
  const [, offset, opcode, operands = ''] = match;
  const bci = Number(offset);
  return !previous || canComeAfter(previous, bci) ? { bci, opcode, operands, profile: [] } : undefined;
}

/** Older JDKs print a string constant as it is, so one of its lines may look like an instruction. */
function canComeAfter({ bci, opcode }: Bytecode, next: number): boolean {
  if (!LOADS_CONSTANT.test(opcode)) return next > bci;
  return next === bci + (opcode.endsWith('_w') ? 3 : 2);
}

function squeezed(text: string): string {
  return text.trim().replace(/ {2,}/g, ' ');
}
