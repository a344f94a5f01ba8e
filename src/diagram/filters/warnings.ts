import type { Draft } from '../draft.ts';

export function showWarnings(draft: Draft): void {
  for (const { node, message } of draft.setting.problems()) {
    const row = draft.phase.rowOf(node);
    if (row !== undefined) draft.warn(row, message);
  }
}
