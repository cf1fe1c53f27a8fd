import { expect, it } from 'vitest';
import { bundle, DOWNLOADS, downloadSize } from '../../bench/downloads.js';

it.each(DOWNLOADS)('$name is within $budget bytes', (download) => {
  expect(downloadSize(download)).toBeLessThanOrEqual(download.budget);
});

// With `to`, the `reflect` of the entry that translates runs legalisers.
it.each([
  ['sinter', '{ check }'],
  ['sinter/wgsl', '{ check, reflect }'],
  ['sinter/glsl', '{ check, reflect }'],
  ['sinter/spirv', '{ check, reflect }'],
])('from %s, %s brings no wasm', (entry, exports) => {
  expect(bundle({ entry }).includes('WebAssembly')).toBe(true);
  expect(bundle({ entry, exports }).includes('WebAssembly')).toBe(false);
});
