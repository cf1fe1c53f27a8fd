/** What `Array.from({ length }, ...)` gives, several times faster. */
export function listOf<Item>(length: number, itemAt: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < length; i++) items.push(itemAt(i));
  return items;
}

/**
 * `map` for lists that hot code goes on to read. V8's own gives another kind of array once its caller is optimised,
 * and the readers of that array are then compiled all over again.
 */
export function mapped<From, To>(items: readonly From[], convert: (item: From, index: number) => To): To[] {
  const converted: To[] = [];
  for (let i = 0; i < items.length; i++) converted.push(convert(items[i], i));
  return converted;
}
