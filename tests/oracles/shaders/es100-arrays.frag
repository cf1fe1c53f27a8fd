// GLSL ES 1.00 cannot assign an array, yet passes them to functions and back.
// Right result (vec4): 7, 19, 3.5, 4.5
precision highp float;
struct Row { float cells[2]; float scale; };

float total(float values[3]) { return values[0] + values[1] + values[2]; }
float doubled(float values[3]) {
  for (int i = 0; i < 3; i++) values[i] *= 2.0;
  return values[0] + values[2];
}
void fill(out float values[3], float first) {
  for (int i = 0; i < 3; i++) values[i] = first + float(i);
}
void rotate(inout Row row) {
  float first = row.cells[0];
  row.cells[0] = row.cells[1] * row.scale;
  row.cells[1] = first;
}

void main() {
  float x = gl_FragCoord.x;
  float a[3];
  float never[3];
  fill(a, x);
  float b[3];
  for (int i = 0; i < 3; i++) b[i] = a[2 - i];
  Row row;
  row.cells[0] = x;
  row.cells[1] = 1.0;
  row.scale = 3.0;
  rotate(row);
  float fresh = 0.0;
  for (int i = 0; i < 3; i++) {
    float scratch[3];
    scratch[i] = a[i];
    fresh += total(scratch);
  }
  b[1] = 4.0;
  gl_FragColor = vec4(total(b) + total(never), doubled(a) + doubled(b) + total(b), row.cells[0] + row.cells[1], fresh);
}
