import type { Connection, Diagram } from '../../diagram/diagram.ts';
import type { Dialect } from '../../dialect/dialect.ts';
import { labelOfId } from '../../dialect/labels.ts';
import { STUB_ROOM } from '../../layout/graph.ts';
import { idxOf } from '../../model/node-index.ts';
import type { NodeId, Phase } from '../../model/phase.ts';
import { oneLine } from '../../model/text.ts';
import { textWidth, TINY } from '../font.ts';
import type { SceneBuilder } from './builder.ts';
import { isClosedGroup, type Style } from './scene.ts';

/** Where edges end on a figure. */
export interface Port {
  readonly x: number;
  readonly y: number;
  /** The top or bottom of the figure with its slots. */
  readonly outer: number;
  /** -1 on top and 1 at the bottom. */
  readonly direction: 1 | -1;
  /** Positions in the scene's shapes: the slot if it has a label, and the figure's body. */
  readonly shape: number;
  readonly owner: number;
}

const HEIGHT = TINY.lineHeight;
const STEM = STUB_ROOM - HEIGHT - 1;
/** The width of a stub that has no room for its label. */
const BARE = 7;
/** Between a stub and the line of the next port. */
const CLEARANCE = 2;

/** The cut edges of one port. */
interface Stub {
  /** The nodes at their other ends. */
  readonly ends: Set<NodeId>;
  readonly style: Style;
  /** Its text, where that is not made from the ends. */
  label?: string;
}

/** Draws both ends of the edges that a layout has cut. All those of one port share a stub. */
export class Stubs {
  readonly #scene: SceneBuilder;
  readonly #phase: Phase;
  readonly #dialect: Dialect;
  readonly #stubs = new Map<Port, Stub>();
  readonly #routed = new Set<Port>();

  constructor(scene: SceneBuilder, { phase, dialect }: Diagram) {
    this.#scene = scene;
    this.#phase = phase;
    this.#dialect = dialect;
  }

  noteRouted(source: Port, target: Port): void {
    this.#routed.add(source).add(target);
  }

  cut(source: Port, target: Port, { edge, stubLabel }: Connection, style: Style): void {
    const leaving = [source.x, source.y, source.x, source.outer + STEM];
    const entering = [target.x, target.outer - STEM, target.x, target.y];
    this.#scene.link(source.shape, target.owner, edge.index, style, [...leaving, ...entering], true);
    this.#note(source, target.owner, edge.to, style, stubLabel);
    this.#note(target, source.shape, edge.from, style);
  }

  /** Adds the stubs along one side of a figure, once all edges are known. */
  addAlong(ports: readonly Port[]): void {
    if (!ports.some((port) => this.#stubs.has(port))) return;
    const used = ports.filter((port) => this.#stubs.has(port) || this.#routed.has(port));
    used.forEach((port, at) => {
      const stub = this.#stubs.get(port);
      if (stub) this.#add(port, stub, this.#roomTowards(port, used[at - 1]), this.#roomTowards(port, used[at + 1]));
    });
  }

  /** An end that is in a closed group is named by its node. */
  #note(port: Port, otherEnd: number, node: NodeId, style: Style, label?: string): void {
    const shape = this.#scene.shapes[otherEnd];
    const stub: Stub = this.#stubs.get(port) ?? { ends: new Set(), style };
    this.#stubs.set(port, stub);
    stub.ends.add(isClosedGroup(shape) ? node : shape.id);
    stub.label ??= label;
  }

  #roomTowards(port: Port, neighbour: Port | undefined): number {
    if (!neighbour) return Infinity;
    const distance = Math.abs(neighbour.x - port.x);
    return this.#stubs.has(neighbour) ? distance / 2 : distance - CLEARANCE;
  }

  /** A stub is centred on its port as far as there is room, but goes beside a line from the same port. */
  #add(port: Port, { ends, style, label: given }: Stub, left: number, right: number): void {
    const [id] = ends;
    const label = given ?? (ends.size === 1 ? this.#idxOf(id) : `×${ends.size}`);
    const needed = textWidth(label, TINY) + 4;
    const beside = this.#routed.has(port);
    const fits = needed <= (beside ? Math.max(left, right) - 1 : left + right);
    const width = fits ? needed : BARE;
    const centred = Math.max(-left, Math.min(right - width, -width / 2));
    const aside = width < right || left <= right ? 1 : -1 - width;
    const x = port.x + (beside ? aside : centred);
    const y = port.direction > 0 ? port.outer + STEM : port.outer - STEM - HEIGHT;
    const details = oneLine(labelOfId(this.#dialect, this.#phase, id));
    this.#scene.shape(
      'stub',
      { x, y, width, height: HEIGHT },
      { id, text: fits ? label : '', details, style, owner: port.owner },
    );
  }

  #idxOf(id: NodeId): string {
    const row = this.#phase.rowOf(id);
    return oneLine(row === undefined ? id : idxOf(this.#phase, row));
  }
}
