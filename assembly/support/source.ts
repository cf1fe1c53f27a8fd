// The text that is being read: each file after the last, with a zero byte after it. See `Unit` in shared/reading.ts.
import { Unit } from '../shared/reading';
import { Bytes } from './bytes';

export const source = new Bytes();

/** Gives the address at which the host writes a file as UTF-8, in up to that many bytes. */
export function reserveSource(count: i32): usize {
  const address = source.extend(count + 1);
  source.length -= count + 1;
  return address;
}

/** Takes in the file that the host has written, and gives the offset at which it starts. */
export function addSource(bytes: i32, units: i32): i32 {
  const start = source.length;
  if (bytes > units) narrow(source.data + start, bytes);
  source.extend(units);
  source.push(0);
  return start;
}

function narrow(start: usize, bytes: i32): void {
  let to = start;
  for (let from = start; from < start + bytes; ) {
    const lead = <i32>load<u8>(from++);
    if (lead < 0x80) {
      store<u8>(to++, lead);
      continue;
    }
    // The leading ones of the first byte count the bytes of the character (RFC 3629).
    const length = clz(~(lead << 24));
    let character = lead & (0x7f >> length);
    for (let i = 1; i < length; i++) character = (character << 6) | (load<u8>(from++) & 0x3f);
    store<u8>(to++, unitFor(character));
    if (character > 0xffff) store<u8>(to++, Unit.Other);
  }
}

function unitFor(character: i32): Unit {
  if (character === 0x85 || character === 0x2028 || character === 0x2029) return Unit.LineBreak;
  if (character === 0x200e || character === 0x200f) return Unit.Mark;
  return character === 0xfeff ? Unit.ByteOrderMark : Unit.Other;
}
