import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { printTable } from './measure.js';
import { SHAPES } from './shapes.js';

const SIZES = [1000, 10_000];
const PROBE = fileURLToPath(new URL('scale-probe.js', import.meta.url));

export default function scale() {
  const rows = Object.keys(SHAPES).map((shape) => {
    const [small, large] = SIZES.map((size) =>
      JSON.parse(execFileSync(process.execPath, ['--expose-gc', PROBE, shape, size])),
    );
    const both = (key) => `${small[key].toFixed(1)}, ${large[key].toFixed(1)}`;
    const ratio = (key) => (large[key] / small[key]).toFixed(1);
    return { Shape: shape, ms: both('ms'), 'Time ratio': ratio('ms'), MB: both('mb'), 'Memory ratio': ratio('mb') };
  });
  printTable(`${SIZES.join(' and ')} parts, at speed`, rows);
}
