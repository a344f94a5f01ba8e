import type { NodeClass } from '../../src/dialect/node-classes.ts';
import type { NodeRef } from '../../src/workspace/tab-state.ts';
import type { App } from '../state/app.svelte.ts';
import type { Pane } from '../state/pane/pane.svelte.ts';
import { onPane, type Action } from './action.ts';
import { showNodes } from './navigation.ts';

/** Selects the body of the innermost loop around a node, or those nodes of it that have a class. */
export async function selectLoop(app: App, ref: NodeRef, nodeClass?: NodeClass): Promise<void> {
  const nodes = await app.panes.active?.ask((graphRef) => app.reader.nodesInLoop(graphRef, ref, nodeClass));
  if (nodes?.length) showNodes(app, nodes);
}

function showOnly(pane: Pane, chosen: NodeRef, only: readonly NodeRef[], hidden: readonly NodeRef[] = []): void {
  if (only.length === 0) return;
  pane.update({ only: [...only], hidden: [...hidden], selection: [chosen], revealed: [], moves: [] });
}

async function extractLoop(pane: Pane, { reader, inspection: { ref } }: App): Promise<void> {
  const body = ref && (await pane.ask((graphRef) => reader.nodesInLoop(graphRef, ref)));
  if (ref && body) showOnly(pane, ref, body);
}

async function extractSlice(pane: Pane, { reader, inspection: { ref } }: App): Promise<void> {
  const slice = ref && (await pane.ask((graphRef) => reader.nodesInSlice(graphRef, ref)));
  if (ref && slice) showOnly(pane, ref, slice.members, slice.unrelated);
}

const isInLoop = (_: Pane, { inspection }: App): boolean => Boolean(inspection.details.value?.facts?.loop);
const isAccess = (_: Pane, { inspection }: App): boolean => Boolean(inspection.details.value?.facts?.memory);

export const LOOP_AND_MEMORY_ACTIONS = {
  selectLoop: onPane(
    "Select the node's loop",
    [],
    (_, app) => app.inspection.ref && selectLoop(app, app.inspection.ref),
    isInLoop,
  ),
  extractLoop: onPane("Extract the node's loop", ['Shift+X'], extractLoop, isInLoop),
  extractSlice: onPane('Extract the memory slice of a load or a store', ['Shift+M'], extractSlice, isAccess),
} satisfies Record<string, Action>;
