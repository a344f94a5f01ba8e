import { ByteReader, Damage, OutOfBytes } from './byte-reader.ts';

const numbered = (names: string): string[] =>
  names.split(' ').flatMap((name) => [0, 1, 2, 3].map((n) => `${name}_${n}`));
const typed = (types: string, names: string): string[] =>
  names.split(' ').flatMap((name) => [...types].map((type) => type + name));

/** The JVM's instructions, by opcode. */
const MNEMONICS = [
  ...'nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 lconst_1'.split(' '),
  ...'fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w'.split(' '),
  ...typed('ilfda', 'load'),
  ...numbered('iload lload fload dload aload'),
  ...typed('ilfdabcs', 'aload'),
  ...typed('ilfda', 'store'),
  ...numbered('istore lstore fstore dstore astore'),
  ...typed('ilfdabcs', 'astore'),
  ...'pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap'.split(' '),
  ...typed('ilfd', 'add sub mul div rem neg'),
  ...typed('il', 'shl shr ushr and or xor'),
  ...'iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg'.split(' '),
  ...'ifeq ifne iflt ifge ifgt ifle if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple'.split(' '),
  ...'if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch'.split(' '),
  ...typed('ilfda', 'return'),
  ...'return getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic invokeinterface'.split(' '),
  ...'invokedynamic new newarray anewarray arraylength athrow checkcast instanceof monitorenter monitorexit'.split(' '),
  ...'wide multianewarray ifnull ifnonnull goto_w jsr_w'.split(' '),
];

const ARRAY_TYPES = ['boolean', 'char', 'float', 'double', 'byte', 'short', 'int', 'long'];
const FIRST_ARRAY_TYPE = 4;

/**
 * Lists a method's instructions, a line each: `12 if_icmpge 30`. A dump does not hold the class's constant pool, so
 * the instructions that refer to it are listed without their operand.
 */
export function disassemble(code: Uint8Array): string {
  const bytes = new ByteReader(code);
  const lines: string[] = [];
  try {
    while (bytes.hasMore) {
      const bci = bytes.at;
      const mnemonic = MNEMONICS[bytes.u8()];
      if (mnemonic === undefined) break;
      lines.push(`${bci} ${mnemonic} ${operandsOf(mnemonic, bci, bytes)}`.trimEnd());
    }
  } catch (error) {
    if (!(error instanceof OutOfBytes || error instanceof Damage)) throw error;
  }
  return lines.join('\n');
}

function operandsOf(mnemonic: string, bci: number, bytes: ByteReader): string {
  const i8 = (): number => (bytes.u8() << 24) >> 24;
  const i16 = (): number => (bytes.u16() << 16) >> 16;
  const skip = (length: number): string => (bytes.bytes(length), '');
  if (/^([ilfda](load|store)|ret)$/.test(mnemonic)) return `#${bytes.u8()}`;
  if (/^(if.*|goto|jsr)$/.test(mnemonic)) return String(bci + i16());
  if (/^(goto_w|jsr_w)$/.test(mnemonic)) return String(bci + bytes.i32());
  if (/^invoke(interface|dynamic)$/.test(mnemonic)) return skip(4);
  if (/^(ldc2?_w|get.*|put.*|invoke.*|new|anewarray|checkcast|instanceof)$/.test(mnemonic)) return skip(2);
  switch (mnemonic) {
    case 'bipush':
      return String(i8());
    case 'sipush':
      return String(i16());
    case 'ldc':
      return skip(1);
    case 'iinc':
      return `#${bytes.u8()} ${i8()}`;
    case 'newarray':
      return ARRAY_TYPES[bytes.u8() - FIRST_ARRAY_TYPE] ?? '';
    case 'multianewarray':
      return skip(2) + String(bytes.u8());
    case 'wide': {
      const widened = MNEMONICS[bytes.u8()];
      return `${widened} #${bytes.u16()}${widened === 'iinc' ? ` ${i16()}` : ''}`;
    }
    case 'tableswitch':
    case 'lookupswitch':
      return casesOf(mnemonic === 'tableswitch', bci, bytes);
    default:
      return '';
  }
}

function casesOf(isTable: boolean, bci: number, bytes: ByteReader): string {
  // The operands start at a multiple of four.
  bytes.bytes(-bytes.at & 3);
  const otherwise = bci + bytes.i32();
  const first = isTable ? bytes.i32() : 1;
  const cases: string[] = [];
  for (let key = first, last = bytes.i32(); key <= last; key++)
    cases.push(`${isTable ? key : bytes.i32()}:${bci + bytes.i32()}`);
  return [...cases, `default:${otherwise}`].join(', ');
}
