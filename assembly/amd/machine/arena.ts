// The memory of one program. Nothing in it moves or is freed until the next program starts.
import { List } from '../../support/list';

const CHUNK_BYTES: i32 = 1 << 18;

/** Pairs of an address and a size. They outlive a program, so memory stays flat from one to the next. */
const chunks = new List();
let chunksInUse = 0;
let free: usize = 0;
let limit: usize = 0;

/** Fresh memory is zero, and one fill here costs less than one for each object. */
export function resetArena(): void {
  for (let i = 0; i < chunksInUse; i += 2) {
    const start = <usize>chunks[i];
    memory.fill(start, 0, i + 2 < chunksInUse ? <usize>chunks[i + 1] : free - start);
  }
  chunksInUse = 0;
  free = limit = 0;
}

/** Zeroed, and aligned for 64-bit words. */
export function allocate(bytes: i32): usize {
  bytes = (bytes + 7) & ~7;
  while (free + bytes > limit) openChunk(bytes);
  const address = free;
  free += bytes;
  return address;
}

function openChunk(bytes: i32): void {
  if (chunksInUse === chunks.length) {
    const size = max(bytes, CHUNK_BYTES);
    chunks.push(<i32>heap.alloc(size));
    chunks.push(size);
  }
  free = <usize>chunks[chunksInUse++];
  limit = free + chunks[chunksInUse++];
}

/** A zeroed object of an unmanaged class. */
export function make<T>(): T {
  return changetype<T>(allocate(<i32>offsetof<T>()));
}

/** A growable array in the arena, of 32-bit numbers or of objects. */
@unmanaged
export class Vec<T> {
  [key: number]: T;
  length!: i32;
  private capacity!: i32;
  private data!: usize;

  /** Holds that many zeros. */
  static zeros<T>(length: i32): Vec<T> {
    const vec = make<Vec<T>>();
    vec.data = allocate(length << 2);
    vec.length = vec.capacity = length;
    return vec;
  }

  @inline
  @operator('[]')
  get(index: i32): T {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>this.length);
    return load<T>(this.data + ((<usize>index) << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, item: T): void {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>this.length);
    store<T>(this.data + ((<usize>index) << 2), item);
  }

  copy(): Vec<T> {
    const twin = Vec.zeros<T>(this.length);
    memory.copy(twin.data, this.data, this.length << 2);
    return twin;
  }

  push(item: T): void {
    if (this.length === this.capacity) this.reserve(max(4, this.capacity << 1));
    this.set(this.length++, item);
  }

  /** Makes room for that many items in all, which is more than it holds. */
  reserve(capacity: i32): void {
    const data = allocate(capacity << 2);
    // Most are short, and for those a loop is quicker than `memory.copy`.
    for (let at: usize = 0; at < (<usize>this.length) << 2; at += 8) store<u64>(data + at, load<u64>(this.data + at));
    this.data = data;
    this.capacity = capacity;
  }

  pop(): T {
    const item = this.top();
    this.length--;
    return item;
  }

  top(): T {
    return this.get(this.length - 1);
  }

  insert(index: i32, item: T): void {
    this.push(item);
    this.move(this.length - 1, index);
  }

  /** Takes an item out, and puts it back so that its index is `to`. */
  move(from: i32, to: i32): void {
    const item = this.get(from);
    for (; from < to; from++) this.set(from, this.get(from + 1));
    for (; from > to; from--) this.set(from, this.get(from - 1));
    this.set(to, item);
  }

  indexOf(item: T): i32 {
    for (let i = 0; i < this.length; i++) if (this.get(i) === item) return i;
    return -1;
  }
}
