import { isStub } from '../model/node-text.ts';
import type { NodeRow } from '../model/phase.ts';
import { oneLine, printable, shorten } from '../model/text.ts';
import { compileTemplate, templateFor, shownValue } from '../query/template.ts';
import type { Connection, Figure, Slot } from './diagram.ts';
import type { Draft } from './draft.ts';
import type { ResolvedEdge } from '../graph/resolved-edges.ts';

const LONGEST_SLOT_LABEL = 20;
const LONGEST_DETAIL = 64;
const MOST_DETAILS = 12;
/** A gap among a node's inputs is drawn as at most this many empty slots, however many inputs it skips. */
const MOST_EMPTY_SLOTS = 16;

const PLAIN_SLOT: Slot = {};

/** What becomes of an edge: a connection, its source's label in an input slot, or nothing. */
type Fate = 'connection' | 'slot' | 'nothing';

/** Turns a draft's decisions into figures and the connections between them. */
export function assemble(
  draft: Draft,
  template: string,
  faint: ReadonlySet<NodeRow>,
): { figures: Figure[]; connections: Connection[] } {
  const { phase, edges, decided } = draft;
  const { isBackEdge, spineOf } = draft.setting.dialect.controlFlow;
  const fates = edges.all.map((resolved) => fateOf(draft, resolved, faint));
  const slots = new Slots(draft, fates);
  const fill = compileTemplate(templateFor(draft.setting.dialect, template));
  const figures: Figure[] = [];
  // By row: the figure that a node's edges leave, which for a node in an output slot is its source's.
  const figureOf = new Int32Array(phase.size);

  for (const row of phase.rows) {
    if (!hasBox(draft, row, fates)) continue;
    const guests = guestsOf(draft, row);
    for (const member of [row, ...guests]) figureOf[member] = figures.length;
    const warning = decided.warnings[row];
    figures.push({
      id: phase.ids[row],
      lines: linesOf(fill((name) => shownValue(draft.setting.dialect, name, draft.property(row, name)))),
      details: detailsOf(draft.details(row)),
      paint: decided.paints[row],
      faint: faint.has(row) || isStub(phase, row),
      ...(warning !== undefined && { warning: printable(warning) }),
      inputs: slots.inputsOf(row),
      outputs: slots.outputsOf(row, guests),
    });
  }

  const connections = edges.all
    .filter(({ position }) => fates[position] === 'connection')
    .map(({ position, from, to, edge, moved }) => ({
      from: figureOf[from],
      fromSlot: slots.outputByRow[from] + slots.ownOutputByEdge[position],
      to: figureOf[to],
      toSlot: slots.inputByEdge[position],
      edge,
      paint: decided.edgePaints[position],
      style: decided.edgeStyles[position],
      back: moved === 'turned' || isBackEdge(phase, edge),
      spine: moved === 'turned' ? 1 : spineOf(phase, edge),
    }));
  return { figures, connections };
}

function fateOf(draft: Draft, resolved: ResolvedEdge, faint: ReadonlySet<NodeRow>): Fate {
  const { forms } = draft.decided;
  if (forms[resolved.to] !== 'box' || !draft.isLive(resolved)) return 'nothing';
  if (forms[resolved.from] === 'input' && !resolved.contested) return 'slot';
  if (!faint.has(resolved.to)) return 'connection';
  // The frontier shows how it hangs on the extraction, and not how it hangs together.
  const source = forms[resolved.from] === 'output' ? draft.inputsOf(resolved.from)[0].from : resolved.from;
  return forms[source] === 'box' && !faint.has(source) ? 'connection' : 'nothing';
}

/** A slot holds one node, so a folded node that shares an input with another also gets a box, for that edge alone. */
function hasBox({ decided, edges }: Draft, row: NodeRow, fates: readonly Fate[]): boolean {
  if (decided.forms[row] !== 'input') return decided.forms[row] === 'box';
  return edges.outgoing[row].some(({ position }) => fates[position] === 'connection');
}

/** The nodes in a box's output slots, in the order of their projection numbers. */
function guestsOf(draft: Draft, row: NodeRow): NodeRow[] {
  const numberOf = (guest: NodeRow): number => draft.setting.dialect.outputNumberOf(draft.phase, guest);
  return draft.edges.outgoing[row]
    .filter((resolved) => draft.decided.forms[resolved.to] === 'output' && draft.isLive(resolved))
    .map(({ to }) => to)
    .sort((a, b) => numberOf(a) - numberOf(b));
}

/** Makes the slots of box after box, and records where each edge starts and ends. */
class Slots {
  readonly outputByRow: Int32Array;
  readonly inputByEdge: Int32Array;
  /** By edge: which of its source's plain output slots it leaves by. */
  readonly ownOutputByEdge: Int32Array;
  readonly #draft: Draft;
  readonly #fates: readonly Fate[];
  readonly #emptySlots: (Slot | undefined)[] = [];
  readonly #folded = new Map<NodeRow, Slot['folded']>();

  constructor(draft: Draft, fates: readonly Fate[]) {
    this.#draft = draft;
    this.#fates = fates;
    this.outputByRow = new Int32Array(draft.phase.size);
    this.inputByEdge = new Int32Array(fates.length);
    this.ownOutputByEdge = new Int32Array(fates.length);
  }

  inputsOf(row: NodeRow): Slot[] {
    const { phase, edges, decided } = this.#draft;
    const drawn = edges.incoming[row].filter(({ position }) => this.#fates[position] !== 'nothing');
    const slots: Slot[] = [];
    let next = 0;
    const addEmptySlotsUpTo = (end: number): void => {
      const last = decided.dropsEmptyInputs[row] ? next : Math.min(end, next + MOST_EMPTY_SLOTS);
      for (let index = next; index < last; index++) slots.push(this.#emptySlotAt(index));
    };
    // In an overlay, the old and the new edge into one input get a slot each, so that neither hides the other.
    for (const resolved of drawn.filter(({ moved }) => !moved).sort((a, b) => a.edge.index - b.edge.index)) {
      const { index } = resolved.edge;
      addEmptySlotsUpTo(index);
      this.inputByEdge[resolved.position] = slots.push(this.#inputSlotOf(resolved)) - 1;
      next = index + 1;
    }
    addEmptySlotsUpTo(phase.inputs(row).length);
    for (const resolved of drawn.filter(({ moved }) => moved))
      this.inputByEdge[resolved.position] = slots.push(this.#contentOf(resolved)) - 1;
    return slots;
  }

  outputsOf(row: NodeRow, guests: readonly NodeRow[]): Slot[] {
    const { edges, decided } = this.#draft;
    const drawn = edges.outgoing[row].filter(({ position }) => this.#fates[position] === 'connection');
    const isOptional = guests.length > 0 || decided.dropsEmptyOutput[row];
    const groups = drawn.length > 0 || !isOptional ? this.#byOutput(drawn) : [];
    groups.forEach((group, slot) => group.forEach(({ position }) => (this.ownOutputByEdge[position] = slot)));
    const slots = groups.map(() => PLAIN_SLOT);
    for (const guest of guests) this.outputByRow[guest] = slots.push({ folded: this.#foldedNode(guest) }) - 1;
    return slots;
  }

  /** Where a node's edges carry different things, each control edge has an output, and all other edges share one. */
  #byOutput(drawn: ResolvedEdge[]): ResolvedEdge[][] {
    const { edgeCategoryOf } = this.#draft.setting.dialect;
    const control = edgeCategoryOf ? drawn.filter(({ edge }) => edgeCategoryOf(edge) === 'control') : [];
    if (control.length === 0) return [drawn];
    const results = drawn.filter(({ edge }) => edgeCategoryOf?.(edge) !== 'control');
    return [...control.map((edge) => [edge]), ...(results.length > 0 ? [results] : [])];
  }

  #inputSlotOf(resolved: ResolvedEdge): Slot {
    const { index } = resolved.edge;
    const content = this.#contentOf(resolved);
    return content === PLAIN_SLOT ? this.#emptySlotAt(index) : { index, ...content };
  }

  /** Slots never change, so all nodes share the one for an index. */
  #emptySlotAt(index: number): Slot {
    return (this.#emptySlots[index] ??= { index });
  }

  /** What an input slot shows: the node that is folded into it, or else the label of its edge. */
  #contentOf({ position, from, edge }: ResolvedEdge): Slot {
    if (this.#fates[position] === 'slot') return { folded: this.#foldedNode(from) };
    const label = this.#draft.decided.unlabelledEdges[position] ? undefined : edge.attributes?.get('label');
    return label ? { label: shorten(oneLine(label).trim(), LONGEST_SLOT_LABEL) } : PLAIN_SLOT;
  }

  #foldedNode(row: NodeRow): Slot['folded'] {
    if (!this.#folded.has(row)) {
      const { phase, decided } = this.#draft;
      const label = shorten(oneLine(decided.slotLabels[row]).trim(), LONGEST_SLOT_LABEL);
      this.#folded.set(row, { id: phase.ids[row], label, paint: decided.paints[row] });
    }
    return this.#folded.get(row);
  }
}

/** A node that lacks the properties of a template's last lines does not grow by them. */
function linesOf(text: string): string[] {
  return printable(text).replaceAll('\t', ' ').trimEnd().split('\n');
}

function detailsOf(text: string): string[] {
  if (!text) return [];
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line);
  if (lines.length > MOST_DETAILS) lines.splice(MOST_DETAILS - 1, Infinity, '…');
  return lines.map((line) => shorten(oneLine(shorten(line, LONGEST_DETAIL)), LONGEST_DETAIL));
}
