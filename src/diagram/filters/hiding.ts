import type { Category } from '../../dialect/category.ts';
import type { Draft } from '../draft.ts';
import { edgesByCategory } from './edge-categories.ts';

export function hideSubgraph(draft: Draft, category: Category): void {
  draft.remove(draft.select((row) => draft.setting.dialect.categoryOf(draft.phase, row) === category));
}

export function hideEdges(draft: Draft, category: Category): void {
  draft.styleEdges(edgesByCategory(draft).get(category) ?? [], { style: 'invisible' });
}

export function keepControlFlow(draft: Draft): void {
  const { controlFlow } = draft.setting.dialect;
  draft.keepOnly(
    (row) =>
      controlFlow.isControl(draft.phase, row) || draft.setting.dialect.categoryOf(draft.phase, row) === 'control',
  );
  draft.removeEmptySlots(draft.phase.rows, { inputs: true, outputs: false });
}
