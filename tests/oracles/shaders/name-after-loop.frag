#version 300 es
// ANGLE takes a name that follows `for (...) if (...) ...` for the loop's counter, if the counter has that name.
// Right result (vec4): 6, 0, 0, 1
precision highp float;
out vec4 colour;

void main() {
  int count = int(gl_FragCoord.x * 2.0) + 1;
  if (count * count > 9) discard;
  colour = vec4(0.0, 0.0, 0.0, 1.0);
  for (int i = 0; i < int(gl_FragCoord.y * 4.0); i++) {
    if (gl_FragCoord.x > float(i + 1)) discard;
  }
  count = count * count - 1;
  colour.x = float(count + count);
}
