import type { Digraph } from '../digraph.ts';
import { bucketBy, largest, type Buckets } from '../buckets.ts';
import { mix } from '../hash.ts';
import { ABOVE, BELOW, BOTH, type Wiring } from './wiring.ts';

export function bundleEdges(graph: Digraph, layers: Int32Array, cut: Uint8Array): Wiring {
  const layerCount = largest(layers, -1) + 1;
  const userLayer = new Int32Array(cut.length);
  for (let edge = 0; edge < cut.length; edge++) userLayer[edge] = cut[edge] ? -1 : layers[graph.to[edge]];
  const { starts, members } = bySource(graph, bucketBy(userLayer, layerCount).members);
  const bundler = new Bundler(graph, layers, userLayer, members);
  layers.forEach((_, node) => bundler.addNode(node, starts[node], starts[node + 1]));
  return bundler.finish(layerCount);
}

/** Sorts edges into a bucket for each source, and keeps their order within a bucket. */
function bySource({ from, size }: Digraph, edges: Int32Array): Buckets {
  const sources = new Int32Array(edges.length);
  for (let at = 0; at < edges.length; at++) sources[at] = from[edges[at]];
  const buckets = bucketBy(sources, size);
  for (let at = 0; at < edges.length; at++) buckets.members[at] = edges[buckets.members[at]];
  return buckets;
}

/** Builds the wiring node by node. Its methods take a range of `#uses`, from `first` up to `end`. */
class Bundler {
  readonly #graph: Digraph;
  /** By edge. */
  readonly #userLayer: Int32Array;
  /** The edges that are drawn, by source and then by their users' layers. */
  readonly #uses: Int32Array;
  readonly #wiring: Omit<Wiring, 'nodeCount' | 'layerCount' | 'busesByChannel'>;
  #trunks = 0;
  #buses = 0;
  #pins = 0;

  constructor(graph: Digraph, layers: Int32Array, userLayer: Int32Array, uses: Int32Array) {
    this.#graph = graph;
    this.#userLayer = userLayer;
    this.#uses = uses;
    // An edge adds at most one trunk, two buses and four pins.
    const pieces = graph.size + uses.length;
    const buses = 2 * uses.length;
    const pins = 4 * uses.length;
    this.#wiring = {
      top: new Int32Array(pieces),
      bottom: new Int32Array(pieces),
      runBelow: new Int32Array(pieces).fill(-1),
      inlet: new Float64Array(graph.size).fill(NaN),
      outlet: new Float64Array(graph.size).fill(NaN),
      trunkBus: new Int32Array(uses.length),
      trunkKey: new Int32Array(uses.length),
      channel: new Int32Array(buses),
      pinStarts: new Int32Array(buses + 1),
      pinPiece: new Int32Array(pins),
      pinOffset: new Float64Array(pins),
      pinSides: new Uint8Array(pins),
      pinIsControl: new Uint8Array(pins),
      lastBus: new Int32Array(userLayer.length).fill(-1),
    };
    this.#wiring.top.set(layers);
    this.#wiring.bottom.set(layers);
  }

  addNode(node: number, first: number, end: number): void {
    const { fromX, name } = this.#graph;
    const uses = this.#uses;
    let inOrder = first + 1;
    while (inOrder < end && fromX[uses[inOrder - 1]] <= fromX[uses[inOrder]]) inOrder++;
    if (inOrder < end) uses.subarray(first, end).sort((a, b) => fromX[a] - fromX[b]);
    for (let start = first, stop = first, port = 0; start < end; start = stop) {
      while (stop < end && fromX[uses[stop]] === fromX[uses[start]]) stop++;
      this.#addPort(node, mix(name[node], port++), start, stop);
    }
  }

  finish(layerCount: number): Wiring {
    const wiring = this.#wiring;
    const nodeCount = this.#graph.size;
    const channel = wiring.channel.subarray(0, this.#buses);
    wiring.pinStarts[this.#buses] = this.#pins;
    // V8 gives each object that begins with a spread a shape of its own, which makes every later step recompile.
    return {
      nodeCount,
      layerCount,
      ...wiring,
      top: wiring.top.subarray(0, nodeCount + this.#trunks),
      runBelow: wiring.runBelow.subarray(0, nodeCount + this.#trunks),
      trunkKey: wiring.trunkKey.slice(0, this.#trunks),
      channel,
      busesByChannel: bucketBy(channel, layerCount + 1),
      pinPiece: wiring.pinPiece.subarray(0, this.#pins),
    };
  }

  #addPort(node: number, key: number, first: number, end: number): void {
    const layer = this.#wiring.top[node];
    const below = this.#firstBelow(layer, first, end);
    const far = this.#firstBelow(layer + 1, below, end);
    const run = this.#continueRun(node, below, end);
    this.#addBus(layer + 1, node, this.#graph.fromX[this.#uses[first]], ABOVE);
    for (let at = below; at < far; at++) this.#addUse(this.#uses[at]);
    const rising = below > first ? this.#addTrunk(this.#layerAt(first), layer, ABOVE, key, below) : -1;
    if (far < end) this.#descend(node, mix(key, 1), run >= far ? run : -1, far, end);
    if (rising >= 0) this.#branch(rising, first, below);
  }

  /** Gives the use by which a run goes on from a node, or -1. No two runs meet. */
  #continueRun(node: number, first: number, end: number): number {
    const { to, fromX, toX, straight } = this.#graph;
    const { runBelow, inlet, outlet } = this.#wiring;
    for (let at = first; at < end && runBelow[node] < 0; at++) {
      const edge = this.#uses[at];
      if (!straight[edge] || !Number.isNaN(inlet[to[edge]])) continue;
      runBelow[node] = to[edge];
      outlet[node] = fromX[edge];
      inlet[to[edge]] = toX[edge];
      return at;
    }
    return -1;
  }

  /** A trunk that is part of a run ends at the run's next node, and hands the users beyond to a second one. */
  #descend(source: number, key: number, run: number, first: number, end: number): void {
    const { runBelow, top } = this.#wiring;
    const last = this.#layerAt(end - 1);
    const stop = run < 0 ? last : this.#layerAt(run);
    const beyond = this.#firstBelow(stop, first, end);
    const trunk = this.#addTrunk(top[source] + 1, stop - 1, BELOW, key, beyond);
    if (run >= 0) {
      runBelow[trunk] = runBelow[source];
      runBelow[source] = trunk;
    }
    this.#branch(trunk, first, beyond);
    if (beyond < end) this.#branch(this.#addTrunk(stop, last - 1, BELOW, mix(key, 2), end), beyond, end);
  }

  /** Adds a bus from a trunk for each layer that holds some of its users. */
  #branch(trunk: number, first: number, end: number): void {
    const { top, bottom } = this.#wiring;
    for (let at = first, channel = -1; at < end; at++) {
      if (this.#layerAt(at) !== channel) {
        channel = this.#layerAt(at);
        this.#addBus(channel, trunk, 0, channel > bottom[trunk] ? ABOVE : channel === top[trunk] ? BELOW : BOTH);
      }
      this.#addUse(this.#uses[at]);
    }
  }

  /** Adds a trunk that the latest bus feeds, for the uses up to `end`. */
  #addTrunk(top: number, bottom: number, side: number, key: number, end: number): number {
    const wiring = this.#wiring;
    const piece = this.#graph.size + this.#trunks;
    wiring.top[piece] = top;
    wiring.bottom[piece] = bottom;
    wiring.trunkBus[this.#trunks] = this.#buses - 1;
    wiring.trunkKey[this.#trunks++] = key;
    this.#addPin(piece, 0, side, this.#graph.spine[this.#uses[end - 1]]);
    return piece;
  }

  #addBus(channel: number, piece: number, offset: number, sides: number): void {
    this.#wiring.channel[this.#buses] = channel;
    this.#wiring.pinStarts[this.#buses++] = this.#pins;
    this.#addPin(piece, offset, sides, 0);
  }

  #addUse(edge: number): void {
    const { to, toX, spine } = this.#graph;
    this.#wiring.lastBus[edge] = this.#buses - 1;
    this.#addPin(to[edge], toX[edge], BELOW, spine[edge]);
  }

  #addPin(piece: number, offset: number, sides: number, spine: number): void {
    const wiring = this.#wiring;
    const pin = this.#pins++;
    wiring.pinPiece[pin] = piece;
    wiring.pinOffset[pin] = offset;
    wiring.pinSides[pin] = sides;
    wiring.pinIsControl[pin] = spine > 0 ? 1 : 0;
  }

  #firstBelow(layer: number, first: number, end: number): number {
    let at = first;
    while (at < end && this.#layerAt(at) <= layer) at++;
    return at;
  }

  #layerAt(use: number): number {
    return this.#userLayer[this.#uses[use]];
  }
}
