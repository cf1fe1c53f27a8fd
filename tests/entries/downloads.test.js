import { expect, it } from 'vitest';
import { bundle, DOWNLOADS, downloadSize } from '../../bench/downloads.js';

it.each(DOWNLOADS)('$name is within $budget bytes', (download) => {
  expect(downloadSize(download)).toBeLessThanOrEqual(download.budget);
});

it.each([['sinter/wgsl', '{ check, reflect }']])('from %s, %s brings no wasm', (entry, exports) => {
  expect(bundle({ entry }).includes('WebAssembly')).toBe(true);
  expect(bundle({ entry, exports }).includes('WebAssembly')).toBe(false);
});
