import { expect, it } from 'vitest';
import { readStats } from '../../src/report/read';
import { line } from './lines.js';

const A = line('a', { vgprs: 8 });

it('reads files that were saved on any system and concatenated', () => {
  const text = `\ufeff${A}\n  \n\ufeff${line('b', { vgprs: 16 }).replace('\n', '\r\n')}${A.trim()}`;
  const { shaders, faults } = readStats(text);
  expect(faults).toEqual([]);
  expect([...shaders.values()].map(({ file, vgprs }) => `${file} ${vgprs}`)).toEqual(['a 8', 'b 16']);
});

it("reads the driver's lines, whose times differ from run to run", () => {
  const driver = (compile_ms) => line('a', { version: undefined, driver: 'Mesa', vgprs: 8, compile_ms });
  expect(readStats(driver(1) + driver(2))).toMatchObject({ faults: [], shaders: { size: 1 } });
});

it('tells apart stages, GPUs and wave sizes', () => {
  const others = [{ stage: 'vertex' }, { gpu: 'raven' }, { wave_size: 32 }].map((key) =>
    line('a', { vgprs: 4, ...key }),
  );
  expect(readStats(A + others.join('')).shaders.size).toBe(4);
});

it('prefers statistics to an error from another run', () => {
  const error = line('a', { error: 'timed out' });
  for (const text of [A + error, error + A]) expect([...readStats(text).shaders.values()]).toEqual([JSON.parse(A)]);
});

it.each([
  ['{"file":', 'not a line of JSON'],
  ['null', "'file' is missing"],
  [line('b', { vgprs: 1, entry: undefined }), "'entry' is missing"],
  [line(7, { vgprs: 1 }), "'file' must be a string"],
  [line('b', { vgprs: '8' }), `'vgprs' must be a number from 0, not "8"`],
  [line('b', { vgprs: 1, defines: ['A'] }), "'defines' must be an object of plain values"],
  [line('b', { vgprs: 1, overrides: { a: {} } }), "'overrides' must be an object"],
  [line('b', { vgprs: 1, model: 1 }), "'model' must be a string"],
  [line('b'), 'neither statistics nor an error'],
  ['{"version":2}', 'format version 2, and this Sinter reads up to 1'],
  ['{"version":"1"}', "'version' must be a whole number"],
  [line('a', { vgprs: 9 }), 'a:main (fragment) has vgprs 9 here, but 8 on line 1'],
])('places the fault in %s', (text, message) => {
  expect(readStats(`${A}\n${text}`).faults).toEqual([{ line: 3, message: expect.stringContaining(message) }]);
});
