import { enforce } from '../limits.ts';

/** What a property or an entry of the constant pool holds. Enum constants, signatures and arrays become strings. */
export type Value = string | number | bigint | boolean | null | Compound;

export type Compound = JavaClass | Field | JavaMethod | Signature | BgvNodeClass | Position | NestedGraph;

interface Printable {
  /** The value as a property shows it. */
  readonly text: string;
}

export interface JavaClass extends Printable {
  readonly kind: 'class';
  /** The names of an enum's constants. */
  readonly constants: readonly string[];
}

export interface Field extends Printable {
  readonly kind: 'field';
  readonly holder: string;
  readonly name: string;
}

export interface Signature extends Printable {
  readonly kind: 'signature';
  readonly result: string;
}

export interface JavaMethod extends Printable {
  readonly kind: 'method';
  readonly holder: string;
  readonly name: string;
  readonly result: string;
  readonly modifiers: number;
  readonly bytecode: Uint8Array;
}

/** A named input or successor of a node class. */
export interface ClassPort {
  readonly name: string;
  readonly isList: boolean;
  /** Such as `Value` or `State`; `Successor` for a successor. */
  readonly type: string;
  /** The port's place among its class's successors; -1 for an input. */
  readonly successorIndex: number;
}

export interface BgvNodeClass extends Printable {
  readonly kind: 'node class';
  readonly template: string;
  /** The inputs, then the successors. */
  readonly ports: readonly ClassPort[];
}

export interface SourceCodeLocation {
  readonly uri: string;
  readonly language: string;
  readonly line: number;
  /** Offsets in the source, or -1. */
  readonly start: number;
  readonly end: number;
}

export interface Position extends Printable {
  readonly kind: 'position';
  readonly method: JavaMethod;
  readonly bci: number;
  readonly caller: Position | null;
  readonly depth: number;
  /** How many locations in a guest language this frame has, and the first of them. */
  readonly guestDepth: number;
  readonly innermostGuest: SourceCodeLocation | undefined;
}

export interface NestedGraph extends Printable {
  readonly kind: 'graph';
  /** From 0, in the order in which the nested graphs of one record start. */
  readonly ordinal: number;
}

export function isKind<Kind extends Compound['kind']>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Compound, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind;
}

export function textOf(value: Value): string {
  return typeof value === 'object' && value !== null ? value.text : String(value);
}

/** The text with no package: `String.length` for a method or a field, and `String` for a class. */
export function shortTextOf(value: Value): string {
  if (isKind(value, 'method') || isKind(value, 'field')) return `${simpleName(value.holder)}.${value.name}`;
  return isKind(value, 'class') || isKind(value, 'node class') ? simpleName(value.text) : textOf(value);
}

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf('.') + 1);
}

/** A few bytes can recall a long string many times over, so each text that is put together is held to the limit. */
export function bounded(text: string): string {
  enforce('value', text.length);
  return text;
}

/** Joins `count` texts with commas, without copying them. */
export function listOf(count: number, next: () => string): string {
  let text = '';
  for (let i = 0; i < count; i++) text = bounded(i === 0 ? next() : `${text}, ${next()}`);
  return text;
}

const PRIMITIVES = new Map(
  ['boolean', 'byte', 'char', 'short', 'int', 'long', 'float', 'double', 'void'].map((name, i) => [
    'ZBCSIJFDV'[i],
    name,
  ]),
);

/** `[Ljava/lang/String;` as `String[]`. A name that is no descriptor stays as it is. */
export function typeName(descriptor: string): string {
  const match = /^(\[{0,255})(?:([A-Z])|L([^;]{1,1000});)$/.exec(descriptor);
  if (!match) return descriptor;
  const element = match[2] ? (PRIMITIVES.get(match[2]) ?? match[2]) : simpleName(match[3].replaceAll('/', '.'));
  return element + '[]'.repeat(match[1].length);
}
