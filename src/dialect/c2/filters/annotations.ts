import type { DiagramEditor } from '../../filters.ts';
import { nodeLiveness } from '../liveness.ts';

export function showTypes(draft: DiagramEditor): void {
  for (const row of draft.select()) {
    const proved = draft.property(row, 'phase_type');
    const own = draft.property(row, 'bottom_type');
    if (proved) draft.addDetail(row, withoutInterfaces(proved));
    if (own && own !== proved) draft.addDetail(row, `${proved ? 'bottom: ' : ''}${withoutInterfaces(own)}`);
  }
}

/** From JDK 21 on, every class in a type is followed by all its interfaces, which push the rest out of sight. */
function withoutInterfaces(type: string): string {
  return type.replace(/ \([\w$]+\/[\w$/,]+\)/g, '');
}

export function showConnectionGraph(draft: DiagramEditor): void {
  for (const row of draft.select()) {
    const node = draft.property(row, 'ea_node');
    const state = draft.property(row, 'escape_state');
    draft.addDetail(row, node);
    if (state && !node?.includes(state)) draft.addDetail(row, state);
  }
}

/** The lists also become properties, named and spelled as in IGV, for templates and for later scripts. */
export function showLiveness(draft: DiagramEditor): void {
  for (const row of draft.select()) {
    const liveness = nodeLiveness(draft.phase, row);
    if (!liveness) continue;
    const { defines, uses, joins, kills, liveAfter } = liveness;
    const before = new Set([...liveAfter.filter((range) => range !== defines), ...uses]);
    const livein = [...before].sort((a, b) => Number(a) - Number(b));
    for (const [name, ranges] of Object.entries({ livein, liveout: liveAfter, uses, joins, kills })) {
      draft.setProperty(row, name, ranges.join(', '));
    }
    const effects = Object.entries({ def: defines ? [defines] : [], use: uses, join: joins, kill: kills })
      .filter(([, ranges]) => ranges.length > 0)
      .map(([name, ranges]) => `${name} ${spelled(ranges)}`);
    draft.addDetail(row, effects.join('; '));
    if (liveAfter.length > 0) draft.addDetail(row, `live ${spelled(liveAfter)}`);
  }
}

function spelled(ranges: readonly string[]): string {
  return ranges.map((range) => `L${range}`).join(' ');
}
