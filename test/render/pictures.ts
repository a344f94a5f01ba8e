import { FILTERS } from '../../src/diagram/catalogue.ts';
import { annotate } from '../../src/dialect/registry.ts';
import { layOut } from '../../src/layout/lay-out.ts';
import type { Phase } from '../../src/model/phase.ts';
import { DEFAULT_TEMPLATE } from '../../src/query/template.ts';
import { drawPicture, withoutReadable, type PictureOptions } from '../../src/render/picture.ts';
import type { Scene, ShapeKind } from '../../src/render/scene/scene.ts';
import { plainSubject, type Subject } from '../../src/render/subject.ts';

export const VIEWS = ['sea', 'blocks', 'cfg'] as const;

const DEFAULT_FILTERS = FILTERS.filter(({ byDefault }) => byDefault).map(({ id }) => id);

/** A picture with the command line's defaults. */
export function draw(what: Phase | Subject, options: Partial<PictureOptions> = {}) {
  const filters = options.raw ? withoutReadable(DEFAULT_FILTERS) : DEFAULT_FILTERS;
  const subject = 'original' in what ? what : plainSubject(annotate(what));
  return drawPicture(subject, { view: 'sea', raw: false, template: DEFAULT_TEMPLATE, filters, ...options }, layOut);
}

export const shapesOf = ({ shapes }: Scene, kind: ShapeKind) => shapes.filter((shape) => shape.kind === kind);
