#version 300 es
// As constant expressions, these would not compile.
// Right result (vec4): 2, 1, 0.5, 1
precision highp float;
out vec4 colour;

void main() {
  float x = gl_FragCoord.x;
  float table[2] = float[](x, 2.0);
  int beyond = 5, zero = 0;
  float negative = -1.0;
  colour = vec4(table[1], 1.0, x, 1.0);
  if (x > 1.0) colour = vec4(table[beyond], beyond / zero, sqrt(negative), vec2(x)[zero - 1] + table[beyond % zero]);
}
