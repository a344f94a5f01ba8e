/** A run of at least four bytes that is looked for again and again. It is compared four bytes at a time. */
export class Literal {
  readonly length: number;
  readonly #words: Int32Array;
  /** It may overlap the word before it. */
  readonly #lastWord: number;

  constructor(text: Uint8Array | string) {
    const bytes = typeof text === 'string' ? new TextEncoder().encode(text) : text;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.length = bytes.length;
    this.#words = Int32Array.from({ length: (bytes.length - 1) >> 2 }, (_, word) => view.getInt32(4 * word, true));
    this.#lastWord = view.getInt32(bytes.length - 4, true);
  }

  /** `end` is the length of the view, which is slow to ask for. */
  standsAt(view: DataView, at: number, end: number): boolean {
    if (at + this.length > end || view.getInt32(at + this.length - 4, true) !== this.#lastWord) return false;
    const words = this.#words;
    for (let word = 0; word < words.length; word++)
      if (view.getInt32(at + 4 * word, true) !== words[word]) return false;
    return true;
  }
}
