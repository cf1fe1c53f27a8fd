/** What `Array.from({ length }, ...)` gives, several times faster. */
export function listOf<Item>(length: number, itemAt: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < length; i++) items.push(itemAt(i));
  return items;
}
