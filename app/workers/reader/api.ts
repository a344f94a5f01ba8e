import { library, type FileListing, type Input } from '../../../src/analysis/open-files.ts';
import { inspectBlockOrRange, safepoints, spills } from '../../../src/analysis/back-end.ts';
import { inBackground, inForeground } from './background.ts';
import { changes } from '../../../src/analysis/changes.ts';
import { findHere, neighbours, nodesAsText, paths, titleNode } from '../../../src/analysis/find-nodes.ts';
import { codePath, listing, methods, nodesOfCode } from '../../../src/analysis/code.ts';
import { abandon, draw, locate, pictures, scriptWatch } from './draw.ts';
import { exportPicture } from './export-picture.ts';
import { inspect } from '../../../src/analysis/node-details.ts';
import { counterpart, phaseFacts, phases, runs, settings, summaries } from '../../../src/analysis/phases.ts';
import { savedWorkspace } from '../../../src/analysis/restore-workspace.ts';
import { save } from '../../../src/analysis/save-workspace.ts';
import { events, problems, search } from './surveys.ts';

/** All that the page can ask of the worker that holds the dump. */
export const readerApi = {
  subscribe(onCatalogue: (catalogue: FileListing) => void, onScript: (milliseconds: number | null) => void): void {
    library.onChange = onCatalogue;
    scriptWatch.report = onScript;
  },
  check: (name: string, blob: Blob) => library.check(name, blob),
  setInputs: (inputs: readonly Input[]) => library.setInputs(inputs),
  cancel: () => library.cancel(),
  forget: (tab: number) => void pictures.delete(tab),

  draw: inForeground(draw),
  locate: inForeground(locate),
  inspect: inForeground(inspect),
  findHere: inForeground(findHere),
  ...{ abandon, inspectBlockOrRange, safepoints, spills },
  ...{ neighbours, nodesAsText, paths, titleNode },
  ...{ codePath, listing, methods, nodesOfCode },
  ...{ changes, counterpart, phaseFacts, phases, settings },
  ...{ exportPicture, save, savedWorkspace },

  summaries: inBackground(summaries),
  runs: inBackground(runs),
  search: inBackground(search),
  problems: inBackground(problems),
  events: inBackground(events),
};
