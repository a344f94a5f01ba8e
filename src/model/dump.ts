import type { Warning } from './errors.ts';
import type { Phase, Properties } from './phase.ts';

/** A compiled or inlined Java method. */
export interface Method {
  /** Such as `static jint Demo.fold(jint, jint)`. */
  readonly name: string;
  /** Such as `Demo::fold`, as `jvms` spells it. */
  readonly shortName: string;
  /** The caller's bytecode index; -1 for the compiled method. */
  readonly bci: number;
  /** The bytecode listing with its profile lines, as text. */
  readonly bytecodes: string;
  readonly inlined: readonly Method[];
}

/** How large a phase is. */
export interface PhaseCounts {
  readonly nodes: number;
  readonly edges: number;
  readonly blocks: number;
}

/** What is known of a phase without decoding it. */
export interface PhaseEntry {
  /** From 1. */
  readonly position: number;
  readonly name: string;
  /** Whether the phase has no end in the file. */
  readonly incomplete: boolean;
  /** Whether the file records open tabs on this phase. */
  readonly hasTabs: boolean;
  /** Present if the format had to pass over every node to find the phase's end. */
  readonly counts?: PhaseCounts;
}

export interface Compilation {
  /** From 1, in the dump's list. */
  readonly position: number;
  /** The method's signature; null for graphs that a debugger sent with no group around them. */
  readonly name: string | null;
  /** The compiler that made its graphs, as in `Phase`. */
  readonly compiler?: string;
  readonly compileId: number | null;
  readonly osr: boolean;
  /** The name of the file that holds it. */
  readonly file: string;
  /** The names of the IGV folders around it, outermost first. */
  readonly folders: readonly string[];
  /** Whether its phases are graphs that the nodes of another graph carry, as a call tree carries its callees. */
  readonly nested?: boolean;
  /** Whether its graphs are all trees, such as ASTs and call trees, and none is the code of a method. */
  readonly onlyTrees?: boolean;
  /** Whether the file ends inside it, as far as its format tells. */
  readonly unclosed?: boolean;
  /** How much of its file it takes, which is a measure of its size that needs no decoding. */
  readonly bytes: number;
  readonly phases: readonly PhaseEntry[];
  /** Decodes the phase at a position, counted from 1. Recent phases are cached. */
  readPhase(position: number): Promise<Phase>;
  readProperties(): Promise<Properties>;
  readMethod(): Promise<Method | null>;
}

/** The compilations in one or more files. */
export interface Dump {
  readonly compilations: readonly Compilation[];
  /** Grows as phases are decoded, by what was wrong in them. */
  readonly warnings: readonly Warning[];
  /** The options by which the compilers that wrote its files choose the methods to dump. */
  readonly methodOptions?: readonly string[];
  /** Releases files and spools. */
  close(): Promise<void>;
}

/** How messages and lists call a compilation. A name that starts with the compile id is given without it. */
export function titleOf({ name, compileId }: Pick<Compilation, 'name'> & { compileId?: number | null }): string {
  const prefix = `${compileId}:`;
  return name?.startsWith(prefix) ? name.slice(prefix.length) : (name ?? '(unnamed)');
}

/** A name that is no signature, such as `Call Tree`, tells its method only together with its folders. */
export function namingFoldersOf({
  name,
  folders = [],
}: Pick<Compilation, 'name'> & { folders?: readonly string[] }): readonly string[] {
  return name?.includes('(') ? [] : folders;
}

/** The same compilation with another way of reading its phases. Its list of phases no longer grows. */
export function withPhaseReader(compilation: Compilation, readPhase: Compilation['readPhase']): Compilation {
  const { position, name, compiler, compileId, osr, file, folders, nested, onlyTrees, unclosed, bytes, phases } =
    compilation;
  return {
    ...{ position, name, compiler, compileId, osr, file, folders, nested, onlyTrees, unclosed, bytes },
    phases: phases.map((entry) => ({ ...entry })),
    readPhase,
    readProperties: () => compilation.readProperties(),
    readMethod: () => compilation.readMethod(),
  };
}

/** The property that names the compiler of a compilation that was saved in the format of another. */
export const COMPILER_PROPERTY = 'idealscope.compiler';

/** The properties by which a saved compilation is still `nested`, or still has `onlyTrees`. */
export const NESTED_PROPERTY = 'idealscope.nested';
export const ONLY_TREES_PROPERTY = 'idealscope.only-trees';

/** The property of a compilation in which the explorer keeps its tabs, colours and notes. It names phases by position. */
export const WORKSPACE_PROPERTY = 'idealscope.workspace';
/** The compilation's property that lists, with commas, the position that each phase had before others were left out. */
export const PHASES_PROPERTY = 'idealscope.phases';
