#version 300 es
// Calls keep their order, and run even where `?:` or `&&` takes their result.
// Right result (vec4): 12345, 23, 4.5, 6
precision highp float;
out vec4 colour;
float trace = 0.0;
float mark(float digit) { trace = trace * 10.0 + digit; return digit; }
bool marked(float digit) { return mark(digit) > 0.0; }

void main() {
  bool right = gl_FragCoord.x > 1.0;
  float unused = mark(1.0), second = mark(2.0);
  float chosen = right ? unused : second * 10.0 + mark(3.0);
  bool seen = marked(4.0);
  float steps = 0.0;
  int i = 0, j = 3;
  do {
    if (i == 1) continue;
    steps += 1.5;
  } while (++i < 4);
  for (i = 0; i < j * 2; i += 2, j += i > 2 ? 0 : -1 + int(steps) / 4) {
    if (i == 2 && !right) continue;
    if (right && seen) steps = 0.0;
  }
  mark(5.0);
  colour = vec4(trace, chosen, steps, i);
}
