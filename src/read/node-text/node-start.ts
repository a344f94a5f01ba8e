// Nearly every line of a large file is a node, so the index reads the start of a line from its bytes.
import { NODE_HEAD } from './lines.ts';

/** What the index needs to know of a node's line. One object is filled again for each line. */
export class NodeStart {
  /** Negative for a node of the graph before matching. */
  idx = 0;
  /** Tells whether two lines with one `idx` have the same opcode and, if these were read, the same inputs. */
  hash = 0;
  isRoot = false;
  isOsrStart = false;

  /** Reads a line as the JVM prints it. Gives false for any other line, which may still be a node in another form. */
  readPlain(bytes: Uint8Array, start: number, end: number, withInputs: boolean): boolean {
    let at = start;
    while (isBlank(bytes[at])) at++;
    // A listing by block has a register before the node.
    if (bytes[at] >= CAPITAL_A && bytes[at] <= CAPITAL_Z) {
      while (IS_WORD[bytes[at]] === 1) at++;
      while (isBlank(bytes[at])) at++;
    }
    const isOld = bytes[at] === SMALL_O;
    if (isOld) at++;
    const digits = at;
    let idx = 0;
    for (; isDigit(bytes[at]); at++) idx = 10 * idx + bytes[at] - ZERO;
    if (at === digits || at - digits > 9 || !isBlank(bytes[at])) return false;
    while (isBlank(bytes[at])) at++;
    const name = at;
    let hash = 0;
    for (; IS_WORD[bytes[at]] === 1; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    const nameLength = at - name;
    if (nameLength === 0 || isDigit(bytes[name])) return false;
    while (isBlank(bytes[at])) at++;
    if (bytes[at] !== EQUALS || bytes[at + 1] !== EQUALS || bytes[at + 2] !== EQUALS) return false;
    this.isRoot = nameLength === 4 && hash === ROOT;
    this.isOsrStart = nameLength === 8 && hash === START_OSR;
    this.idx = isOld ? -1 - idx : idx;
    this.hash = hash;
    return !withInputs || this.#hashInputs(bytes, at + 3, end);
  }

  #hashInputs(bytes: Uint8Array, start: number, end: number): boolean {
    let at = start;
    for (; at < end && bytes[at] !== BRACKET; at++) {
      if (isDigit(bytes[at])) this.hash = (Math.imul(this.hash, 31) + bytes[at]) | 0;
    }
    // A single bracket starts a colour code.
    return bytes[at + 1] === BRACKET;
  }

  /** Reads a line in any form, after `cleanText`. */
  read(line: string): boolean {
    const head = NODE_HEAD.exec(line);
    if (!head) return false;
    const [whole, idx, opcode] = head;
    const inputs = line.slice(head.index + whole.length).split('[', 1)[0];
    this.idx = idx.startsWith('o') ? -1 - Number(idx.slice(1)) : Number(idx);
    this.hash = hashOf(opcode + inputs.replace(/\D/g, ''));
    this.isRoot = opcode === 'Root';
    this.isOsrStart = opcode === 'StartOSR';
    return true;
  }
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

const ROOT = hashOf('Root');
const START_OSR = hashOf('StartOSR');
const ZERO = 0x30;
const EQUALS = 0x3d;
const CAPITAL_A = 0x41;
const CAPITAL_Z = 0x5a;
const BRACKET = 0x5b;
const SMALL_O = 0x6f;
const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

function isBlank(byte: number): boolean {
  return byte === 0x20 || byte === 0x09;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}
