/** A growable array of integers in raw memory. It keeps its storage when emptied, so reuse allocates nothing. */
@unmanaged
export class List {
  [key: number]: i32;
  length: i32 = 0;
  data: usize = heap.alloc(64);
  private capacity: i32 = 16;

  @inline
  @operator('[]')
  get(index: i32): i32 {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>this.length);
    return load<i32>(this.data + ((<usize>index) << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: i32): void {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>this.length);
    store<i32>(this.data + ((<usize>index) << 2), value);
  }

  push(value: i32): void {
    const index = this.length;
    this.resize(index + 1);
    this.set(index, value);
  }

  pop(): i32 {
    const value = this.top();
    this.length--;
    return value;
  }

  removeAt(index: i32): void {
    const address = this.data + ((<usize>index) << 2);
    if (index < --this.length) memory.copy(address, address + 4, (<usize>(this.length - index)) << 2);
  }

  @inline
  top(): i32 {
    return this.get(this.length - 1);
  }

  @inline
  clear(): void {
    this.length = 0;
  }

  /** New entries hold anything. */
  @inline
  resize(length: i32): void {
    if (length > this.capacity) this.grow(length);
    this.length = length;
  }

  private grow(length: i32): void {
    this.capacity = max(length, this.capacity << 1);
    this.data = heap.realloc(this.data, (<usize>this.capacity) << 2);
  }
}
