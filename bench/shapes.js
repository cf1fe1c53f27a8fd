// Shaders that grow in one way each. Every part depends on the buffer, so that none folds away.

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

const shader = (body, declarations = '') => `
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
${declarations}
@compute @workgroup_size(1) fn main() {
  var x = data[0];
${body}
  data[0] = x;
}`;

export const SHAPES = {
  'more functions': (n) =>
    shader(
      repeat(n, (i) => `  x = step${i}(x);`),
      repeat(n, (i) => `fn step${i}(x: u32) -> u32 { if x > ${i}u { return x * 3u; } return x + data[${i}]; }`),
    ),
  'a longer function': (n) => shader(repeat(n, (i) => `  x = (x * ${2 * i + 3}u) ^ data[${i}]; data[x % 64u] += x;`)),
  'more branches': (n) =>
    shader(repeat(n, (i) => `  if x > data[${i}] { x -= ${i}u; data[${i}] = x; } else { x ^= x >> 3u; }`)),
  'more loops': (n) => shader(repeat(n, (i) => `  for (var i = 0u; i < data[${i}]; i++) { x = x * 3u + data[i]; }`)),
  'more variables': (n) =>
    shader(`${repeat(n, (i) => `  var v${i} = data[${i}];`)}
  for (var i = 0u; i < data[1]; i++) {
${repeat(n, (i) => `    if v${i} > i { v${i} += v${(i + 1) % n}; }`)}
  }
${repeat(n, (i) => `  x = x * 3u + v${i};`)}`),
};
