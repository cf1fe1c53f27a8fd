import { expect, it } from 'vitest';
import { DOWNLOADS, downloadSize } from '../../bench/downloads.js';

it.each(DOWNLOADS)('$name is within $budget bytes', (download) => {
  expect(downloadSize(download)).toBeLessThanOrEqual(download.budget);
});
