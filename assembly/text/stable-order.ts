/** The indices of the keys, from the lowest key up. Equal keys stay in order. A merge sort, so O(n log n). */
export function stableOrder(keys: i32[]): i32[] {
  const count = keys.length;
  let order = new Array<i32>(count);
  for (let i = 0; i < count; i++) order[i] = i;
  for (let width = 1; width < count; width <<= 1) {
    const merged = new Array<i32>(count);
    for (let at = 0; at < count; ) {
      const middle = min(at + width, count);
      const end = min(middle + width, count);
      for (let left = at, right = middle; at < end; at++) {
        const takesLeft = right === end || (left < middle && keys[order[left]] <= keys[order[right]]);
        merged[at] = order[takesLeft ? left++ : right++];
      }
    }
    order = merged;
  }
  return order;
}
