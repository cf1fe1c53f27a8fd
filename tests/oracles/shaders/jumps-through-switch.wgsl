// In a switch, break leaves the switch, continue runs the continuing part, and return leaves an inlined loop.
// Right result (i32): 1, 20, 0, 1, 4, 7
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

fn firstOdd(start: i32) -> i32 {
  for (var i = start; i < 100; i++) {
    switch i & 1 {
      case 0: {
        continue;
      }
      default: {
        return i;
      }
    }
  }
  return -1;
}

@compute @workgroup_size(1)
fn main() {
  var i = out[0];
  loop {
    switch i {
      case 1: {
        out[i] = 19;
        break;
      }
      default: {
        if i == 2 {
          continue;
        }
      }
    }
    out[i]++;
    continuing {
      i++;
      break if i == 4;
    }
  }
  out[4] = i;
  out[5] = firstOdd(i + 2);
}
