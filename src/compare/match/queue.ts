/** A binary heap that gives the item with the highest priority first. */
export class PriorityQueue<Item> {
  readonly #items: Item[] = [];
  readonly #priorities: number[] = [];

  push(item: Item, priority: number): void {
    let at = this.#items.length;
    for (let parent = (at - 1) >> 1; at > 0 && this.#priorities[parent] < priority; parent = (at - 1) >> 1) {
      this.#put(at, this.#items[parent], this.#priorities[parent]);
      at = parent;
    }
    this.#put(at, item, priority);
  }

  pop(): Item | undefined {
    const items = this.#items;
    const priorities = this.#priorities;
    if (items.length === 0) return undefined;
    const top = items[0];
    const last = items.pop();
    const priority = priorities.pop();
    if (last === undefined || priority === undefined || items.length === 0) return last;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priority) break;
      this.#put(at, items[child], priorities[child]);
      at = child;
    }
    this.#put(at, last, priority);
    return top;
  }

  #put(at: number, item: Item, priority: number): void {
    this.#items[at] = item;
    this.#priorities[at] = priority;
  }
}
