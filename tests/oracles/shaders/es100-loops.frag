// WebGL 1 takes only counted loops, and only constants and counters in an index.
// Right result (vec4): 35.5, 2, 9, 7.5
precision highp float;

int firstAbove(float limit) {
  for (int i = 0; i < 8; i++) {
    if (float(i) > limit) return i;
  }
  return -1;
}
float early(float x) {
  if (x > 0.0) {
    if (x > 1.0) return 2.0;
    x += 1.0;
  }
  return x * 2.0;
}

void main() {
  float x = gl_FragCoord.x;
  float table[8];
  for (int i = 7; i >= 0; i--) table[i] = float(i) + x;
  float sum = 0.0;
  int last = 0;
  for (int i = 0; i < 4; i++) {
    int next = i + 1;
    if (x > 1.0) last = i * 2;
    else last = i + 1;
    if (i == 1) continue;
    sum += table[i * 2] + table[i + 1] + float(next);
    for (float f = 0.0; f < 2.0; f += 1.0) sum += table[i > 2 ? int(f) : 0] * f;
  }
  float once = 0.0;
  for (int i = 2; i < 5; i++) {
    once = table[i];
    if (x > 3.0) break;
    once += table[i + 2] + x;
    break;
  }
  int smaller = last < firstAbove(x) ? last : firstAbove(x);
  int rest = last - last / 3 * 3;
  gl_FragColor = vec4(sum + float(last), smaller + rest, early(x) + early(x + 1.0) + float(last), once);
}
