/** How many IDs the largest kind of thing has. */
let mostIds: u32 = 0;

/** Lets a table that is on its way to this size get there in one step, since what it outgrows is never reused. */
export function expectIds(count: i32): void {
  mostIds = count;
}

/**
 * One fact for each ID. Rows that nobody has written read as zero.
 * A row counts only if it bears the current generation, so clearing costs nothing however large the module is.
 */
@unmanaged
export class SideTable {
  [key: number]: i32;
  private data: usize = heap.alloc(0);
  private capacity: u32 = 0;
  private generation: u32 = 1;

  @operator('[]')
  get(id: i32): i32 {
    const row = this.data + ((<usize>id) << 3);
    return <u32>id < this.capacity && load<u32>(row) === this.generation ? load<i32>(row, 4) : 0;
  }

  @operator('[]=')
  set(id: i32, fact: i32): void {
    if (<u32>id >= this.capacity) this.grow(id);
    const row = this.data + ((<usize>id) << 3);
    store<u32>(row, this.generation);
    store<i32>(row, fact, 4);
  }

  clear(): void {
    if (++this.generation !== 0) return;
    memory.fill(this.data, 0, (<usize>this.capacity) << 3);
    this.generation = 1;
  }

  private grow(id: u32): void {
    if (id > mostIds >> 4) id = max(id, mostIds);
    this.capacity = max<u32>(1024, 2 << (31 - clz<u32>(id | 1)));
    // The heap never hands out memory twice, so the new rows are zero, and cost nothing until they are written.
    this.data = heap.realloc(this.data, (<usize>this.capacity) << 3);
  }
}
