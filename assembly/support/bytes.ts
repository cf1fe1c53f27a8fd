/** A growable array of bytes in raw memory. It keeps its storage when emptied. */
@unmanaged
export class Bytes {
  [key: number]: i32;
  length: i32 = 0;
  data: usize = heap.alloc(256);
  private capacity: i32 = 256;

  @operator('[]')
  get(index: i32): i32 {
    if (<u32>index >= <u32>this.length) unreachable();
    return load<u8>(this.data + index);
  }

  @operator('[]=')
  set(index: i32, byte: i32): void {
    if (<u32>index >= <u32>this.length) unreachable();
    store<u8>(this.data + index, byte);
  }

  /** Makes room for more bytes at the end, and gives their address. */
  extend(count: i32): usize {
    const start = this.length;
    this.length += count;
    if (this.length > this.capacity) {
      this.capacity = max(this.length, this.capacity << 1);
      this.data = heap.realloc(this.data, this.capacity);
    }
    return this.data + start;
  }

  push(byte: i32): void {
    store<u8>(this.extend(1), byte);
  }

  /** The bytes may be its own, since storage that it outgrows is never reused. */
  append(address: usize, count: i32): void {
    memory.copy(this.extend(count), address, count);
  }

  appendAscii(text: string): void {
    const count = text.length;
    const start = this.extend(count);
    for (let i = 0; i < count; i++) store<u8>(start + i, load<u16>(changetype<usize>(text) + (i << 1)));
  }

  appendDecimal(value: u32): void {
    if (value >= 10) this.appendDecimal(value / 10);
    this.push('0'.charCodeAt(0) + <i32>(value % 10));
  }

  clear(): void {
    this.length = 0;
  }
}
