// The memory of ordinary objects: classes that are not `@unmanaged`, arrays and strings. They last until the next
// compile begins, so none may be made, or grown, at the top level of a file. scripts/asc-transform.js has the compiler
// allocate them here.

const FIRST_CHUNK_BYTES: usize = 1 << 18;

/** The part of AssemblyScript's object header that its standard library reads. */
@unmanaged
class Header {
  classId!: u32;
  size!: u32;
}

const HEADER_BYTES = offsetof<Header>();

let chunk: usize = 0;
let capacity: usize = 0;
let used: usize = 0;

/** Only the newest chunk is used again. It is larger than all before it, so memory soon stops growing. */
export function resetArena(): void {
  used = 0;
}

export function newObject(size: usize, classId: u32): usize {
  const needed = (HEADER_BYTES + size + 7) & ~7;
  if (needed > capacity - used) {
    capacity = max(max(capacity << 1, FIRST_CHUNK_BYTES), needed);
    chunk = heap.alloc(capacity);
    used = 0;
  }
  const header = changetype<Header>(chunk + used);
  header.classId = classId;
  header.size = <u32>size;
  used += needed;
  return changetype<usize>(header) + HEADER_BYTES;
}

export function resizeObject(object: usize, size: usize): usize {
  const header = changetype<Header>(object - HEADER_BYTES);
  const resized = newObject(size, header.classId);
  memory.copy(resized, object, min(size, <usize>header.size));
  return resized;
}
