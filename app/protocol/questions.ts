import { absentNodesHere } from '../../src/analysis/absent-nodes.ts';
import { inspectBlockOrRange, phaseWithLiveRange, safepoints, spills } from '../../src/analysis/back-end.ts';
import { changes } from '../../src/analysis/changes.ts';
import { problems } from '../../src/analysis/check.ts';
import { codePath, listing, methods, nodesOfCode, stepOfFrames } from '../../src/analysis/code.ts';
import { dominators } from '../../src/analysis/dominators.ts';
import { nodesInSlice } from '../../src/analysis/explain.ts';
import { findHere, neighbours, nodesAsText, paths, titleNode } from '../../src/analysis/find-nodes.ts';
import { events } from '../../src/analysis/history.ts';
import { loopEvents } from '../../src/analysis/loop-history.ts';
import { loops, nodesInLoop } from '../../src/analysis/loops.ts';
import { markedNodes } from '../../src/analysis/marks.ts';
import { inspect } from '../../src/analysis/node-details.ts';
import { patch } from '../../src/analysis/patch/patch-job.ts';
import { counterpart, phaseFacts, phases, runs, settings, summaries } from '../../src/analysis/phases.ts';
import { codeProfile } from '../../src/analysis/profile/code-samples.ts';
import { eventsOfType, internalEvents, phaseTimes } from '../../src/analysis/profile/event-rows.ts';
import { nodeProfile, sampledPositions } from '../../src/analysis/profile/on-graph.ts';
import {
  flameGraph,
  hottestNode,
  hottestNodeIn,
  nodesOfFrame,
  nodesOfSiteRow,
  profileOverview,
} from '../../src/analysis/profile/overview.ts';
import { savedWorkspace } from '../../src/analysis/restore-workspace.ts';
import { save } from '../../src/analysis/save-workspace.ts';
import { searchWithNotes } from '../../src/analysis/search-with-notes.ts';
import { countedNodes, overview } from '../../src/analysis/summary/overview.ts';
import { locate } from '../../src/analysis/tab-pictures.ts';

// The analyses that the page can ask the reader for. Listing a function here makes it a method of `ReaderApi`.

/** Each takes a `ShownGraph` first, for which the page gives a `GraphRef`. */
export const GRAPH_QUESTIONS = {
  changes,
  codePath,
  codeProfile,
  dominators,
  findHere,
  absentNodesHere,
  inspect,
  inspectBlockOrRange,
  listing,
  locate,
  loops,
  methods,
  neighbours,
  nodeProfile,
  nodesAsText,
  nodesInLoop,
  nodesInSlice,
  nodesOfCode,
  paths,
  phaseFacts,
  safepoints,
  sampledPositions,
  spills,
  stepOfFrames,
};

/** Each takes the `OpenFiles` first, which the page leaves out. */
export const FILE_QUESTIONS = {
  countedNodes,
  counterpart,
  eventsOfType,
  flameGraph,
  hottestNode,
  hottestNodeIn,
  internalEvents,
  nodesOfFrame,
  nodesOfSiteRow,
  markedNodes,
  phaseWithLiveRange,
  phases,
  phaseTimes,
  profileOverview,
  save,
  savedWorkspace,
  settings,
  titleNode,
};

/** Each takes a `PausableSource` and a question, and yields results, which reach the page in batches. */
export const BACKGROUND_JOBS = {
  events,
  loopEvents,
  overview,
  patch,
  problems,
  runs,
  search: searchWithNotes,
  summaries,
};
