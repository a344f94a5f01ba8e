/** Numbers sorted into buckets: bucket `g` is `members` from `starts[g]` up to `starts[g + 1]`. */
export interface Buckets {
  readonly starts: Int32Array;
  readonly members: Int32Array;
}

/** Sorts the positions of `keys` into one bucket for each key, in rising order. A negative key is in no bucket. */
export function bucketBy(keys: Int32Array, bucketCount: number): Buckets {
  const starts = startsOf(keys, bucketCount);
  return { starts, members: distribute(keys, starts.slice()) };
}

function startsOf(keys: Int32Array, bucketCount: number): Int32Array {
  const starts = new Int32Array(bucketCount + 1);
  for (let at = 0; at < keys.length; at++) if (keys[at] >= 0) starts[keys[at] + 1]++;
  for (let bucket = 0; bucket < bucketCount; bucket++) starts[bucket + 1] += starts[bucket];
  return starts;
}

function distribute(keys: Int32Array, next: Int32Array): Int32Array {
  const members = new Int32Array(next[next.length - 1]);
  for (let at = 0; at < keys.length; at++) if (keys[at] >= 0) members[next[keys[at]]++] = at;
  return members;
}

/** A view of one bucket, not a copy. */
export function membersOf({ starts, members }: Buckets, bucket: number): Int32Array {
  return members.subarray(starts[bucket], starts[bucket + 1]);
}

/**
 * The positions of `keys`, from that of the smallest to that of the largest. Equal keys keep their order. This merge
 * sort is several times as fast as the built-in one, which calls back for each comparison.
 */
export function sortedBy(keys: Float64Array): Int32Array {
  const count = keys.length;
  let sorted = new Int32Array(count);
  let merged = new Int32Array(count);
  for (let at = 0; at < count; at++) sorted[at] = at;
  for (let size = 1; size < count; size *= 2) {
    for (let start = 0; start < count; start += 2 * size) {
      merge(sorted, merged, keys, start, Math.min(count, start + size), Math.min(count, start + 2 * size));
    }
    const spare = sorted;
    sorted = merged;
    merged = spare;
  }
  return sorted;
}

function merge(from: Int32Array, to: Int32Array, keys: Float64Array, start: number, middle: number, end: number): void {
  for (let at = start, left = start, right = middle; at < end; at++) {
    to[at] = right === end || (left < middle && keys[from[left]] <= keys[from[right]]) ? from[left++] : from[right++];
  }
}

/** Replaces each key by its rank. */
export function rank(keys: Float64Array): void {
  const order = sortedBy(keys);
  for (let at = 0; at < order.length; at++) keys[order[at]] = at;
}

export function largest(values: Int32Array, atLeast: number): number {
  let result = atLeast;
  for (let at = 0; at < values.length; at++) if (values[at] > result) result = values[at];
  return result;
}
