/** How many of the first sorted values are below a limit. Those that equal it count half. */
export function countBelow(sorted: Float64Array, count: number, limit: number): number {
  // Most columns have one link in a channel.
  if (count === 1) return (Number(sorted[0] < limit) + Number(sorted[0] <= limit)) / 2;
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  let end = low;
  while (end < count && sorted[end] === limit) end++;
  return (low + end) / 2;
}

/** Sorts the first values. Most lists are so short that making a view of them would cost more than sorting. */
export function sortStart(values: Float64Array, count: number): void {
  if (count > 16) {
    values.subarray(0, count).sort();
    return;
  }
  for (let next = 1; next < count; next++) {
    const value = values[next];
    let at = next;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}
