// The right side of && and || runs only when it decides, in a loop's condition too. That of & and | always runs.
// Right result (i32): 1, 134, 13456, 3
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
var<private> trail: i32;

fn visit(digit: i32, answer: bool) -> bool {
  trail = 10 * trail + digit;
  return answer;
}

@compute @workgroup_size(1)
fn main() {
  let yes = out[0] == 0;
  _ = visit(1, yes) || visit(2, yes);
  out[0] = trail;
  _ = (visit(3, !yes) && visit(9, yes)) || visit(4, yes);
  out[1] = trail;
  _ = visit(5, false) & visit(6, yes);
  out[2] = trail;
  trail = 0;
  for (var i = 0; i < 2 && visit(0, yes); i++) {
    trail++;
  }
  out[3] = trail - 8;
}
