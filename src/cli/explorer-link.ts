import { annotate } from '../dialect/registry.ts';
import { IdealscopeError } from '../model/errors.ts';
import { openFiles } from '../node/open-dump.ts';
import { findNodes, parseQuery } from '../query/query.ts';
import { keyInFile } from '../workspace/tab-state.ts';
import { chooseCompilation } from './choose.ts';
import { choosePhase } from './choose-phase.ts';
import { printError } from './output.ts';

export interface StartOptions {
  readonly compilation?: string;
  readonly phase?: string;
  readonly where?: string;
}

/** The fragment of a link that opens the explorer at a phase, with only the nodes that a query matches. */
export async function fragmentFor(files: readonly string[], options: StartOptions): Promise<string> {
  if (files.length === 0 || files.includes('-'))
    throw new IdealscopeError('-c, -p and --where need a dump in a file, and not on standard input.');
  const query = options.where === undefined ? null : parseQuery(options.where);
  const dump = await openFiles(files);
  try {
    const compilation = chooseCompilation(dump, options.compilation);
    const position = choosePhase(compilation, options.phase);
    const phase = await compilation.readPhase(position);
    const ids = query ? findNodes(annotate(phase), query).map((row) => encodeURIComponent(phase.ids[row])) : [];
    if (query && ids.length === 0) printError('warning: No node matches, so the whole phase is shown.');
    const file = dump.compilationsByFile.findIndex((own) => own.includes(compilation));
    const key = keyInFile(String(dump.compilationsByFile[file].indexOf(compilation) + 1), file);
    const nodes = `${position}:${ids.join(',')}`;
    const chosen = ids.length > 0 && { select: nodes, only: nodes, reveal: nodes };
    const parameters = new URLSearchParams({ v: '1', c: key, p: String(position), ...chosen });
    return `#${parameters.toString().replace(/%(3A|2C)/g, decodeURIComponent)}`;
  } finally {
    await dump.close();
  }
}
