import { expect, it } from 'vitest';
import { bundle, DOWNLOADS, downloadSize } from '../../bench/downloads.js';

it.each(DOWNLOADS)('$name is within $budget bytes', (download) => {
  expect(downloadSize(download)).toBeLessThanOrEqual(download.budget);
});

it.each(['sinter', 'sinter/wgsl', 'sinter/glsl', 'sinter/spirv'])('check and reflect of %s bring no wasm', (entry) => {
  expect(bundle({ entry })).toContain('WebAssembly');
  expect(bundle({ entry, exports: '{ check, reflect }' })).not.toContain('WebAssembly');
});
