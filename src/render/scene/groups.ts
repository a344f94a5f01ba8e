// Measures the groups of a folded diagram and adds their shapes, for all three views.
import type { DrawnGroup, Enclosures } from '../../diagram/diagram.ts';
import { BUNDLE_KINDS } from '../../diagram/folding/bundle-connections.ts';
import { isTag } from '../../diagram/folding/fold-diagram.ts';
import type { Layout, LayoutEnclosure } from '../../layout/graph.ts';
import { grouped, percent } from '../../model/text.ts';
import { NORMAL, SMALL, textWidth, widest } from '../font.ts';
import { CHANGE_SIGNS } from '../theme.ts';
import type { Annotations } from './annotations.ts';
import type { Box } from './box.ts';
import type { SceneBuilder } from './builder.ts';
import { CHANGES, type Change, type Style } from './scene.ts';

/** From a group's left side to its text. The sign that says whether it is open stands there. */
export const GROUP_INSET = 22;
const TITLE_HEIGHT = 22;
const TAG_HEIGHT = 17;
const PADDING = { x: 10, y: 5 };
/** The ports of all closed groups are at the same places, so that the bundles of a chain of groups run straight down. */
const PORTS = BUNDLE_KINDS.map((_, port) => 14 + 22 * port);
const LEAST_WIDTH = 100;

/** A closed group's text, style and size. */
export interface GroupBox extends Box {
  readonly group: DrawnGroup;
  readonly text: string;
  readonly style: Style;
}

export function measureGroup(group: DrawnGroup, { changes, marks }: Annotations): GroupBox {
  const counts = new Map<Change, number>();
  for (const id of changes ? group.members : []) {
    for (const change of changes?.node(id) ?? []) counts.set(change, (counts.get(change) ?? 0) + 1);
  }
  const kinds = CHANGES.filter((change) => counts.has(change));
  const markCount = marks?.size ? group.members.filter((id) => marks.has(id)).length : 0;
  const text = [
    group.title,
    kinds.map((change) => CHANGE_SIGNS[change] + grouped(counts.get(change) ?? 0)).join(' '),
    group.samples && `≈${percent(group.samples.percent)} of samples`,
    markCount > 0 && `✎ ${markCount}`,
  ]
    .filter(Boolean)
    .join(' · ');
  const ofAll = kinds.filter((change) => counts.get(change) === group.members.length).slice(0, 1);
  const style: Style = {
    paint: group.samples?.paint ?? paintOf(group),
    changes: changes && (ofAll.length > 0 || kinds.length === 0 ? ofAll : ['changed']),
    warning: group.hasWarning,
  };

  if (isTag(group)) {
    const width = textWidth(text, SMALL) + 14;
    const ports = [width / 2];
    return {
      group,
      text,
      style,
      width,
      height: TAG_HEIGHT,
      bodyTop: 0,
      bodyHeight: TAG_HEIGHT,
      inputs: ports,
      outputs: ports,
    };
  }
  const width = Math.max(
    LEAST_WIDTH,
    GROUP_INSET + Math.max(textWidth(text, NORMAL), widest(group.details, SMALL)) + PADDING.x,
  );
  const height = NORMAL.lineHeight + group.details.length * SMALL.lineHeight + 2 * PADDING.y;
  return { group, text, style, width, height, bodyTop: 0, bodyHeight: height, inputs: PORTS, outputs: PORTS };
}

function paintOf({ kind }: DrawnGroup): Style['paint'] {
  return kind === 'loop' || kind === 'method' ? kind : null;
}

/** Returns the shape's position. */
export function addClosedGroup(scene: SceneBuilder, box: GroupBox, x: number, y: number, frame?: number): number {
  const { group, text, style, width, height } = box;
  const { key: id, details, members } = group;
  const content = { id, text, details: details.join('\n'), style, frame, members };
  return scene.shape(isTag(group) ? 'tag' : 'group', { x, y, width, height }, content);
}

export function layoutEnclosuresOf({ groups, groupParents }: Enclosures): LayoutEnclosure[] {
  return groups.map(({ key, title }, at) => {
    return {
      id: key,
      parent: groupParents[at],
      titleWidth: titleWidthOf(title),
      titleHeight: TITLE_HEIGHT,
      isBlock: false,
    };
  });
}

function titleWidthOf(title: string): number {
  return GROUP_INSET + textWidth(title, NORMAL) + PADDING.x;
}

/** Adds the frames of the open groups, which are the layout's first frames. Returns their positions in the scene. */
export function addEnclosures(scene: SceneBuilder, { groups, groupParents }: Enclosures, { frames }: Layout): number[] {
  const positions: number[] = [];
  groups.forEach((group, at) => {
    const { x, y, titleX = 0 } = frames[at];
    const content = { id: group.key, text: group.title, style: { paint: paintOf(group) } };
    const owner = scene.shape('enclosure', frames[at], { ...content, frame: positions[groupParents[at]] });
    const place = { x: x + titleX, y, width: titleWidthOf(group.title), height: TITLE_HEIGHT };
    scene.shape('title', place, { ...content, owner });
    positions.push(owner);
  });
  return positions;
}
