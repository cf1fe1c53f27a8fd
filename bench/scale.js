import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { printTable } from './measure.js';
import { SHAPES } from './shapes.js';

const sizesOf = (shape) => (shape === 'more loops' ? [3000, 30_000] : [1000, 10_000]);
const PROBE = fileURLToPath(new URL('scale-probe.js', import.meta.url));

export default function scale() {
  const rows = Object.keys(SHAPES).map((shape) => {
    const [small, large] = sizesOf(shape).map((size) =>
      JSON.parse(execFileSync(process.execPath, [PROBE, shape, size])),
    );
    const both = (key) => `${small[key].toFixed(1)}, ${large[key].toFixed(1)}`;
    const ratio = (key) => (large[key] / small[key]).toFixed(1);
    return {
      Shape: shape,
      Parts: sizesOf(shape).join(', '),
      ms: both('ms'),
      'Time ratio': ratio('ms'),
      MB: both('mb'),
      'Memory ratio': ratio('mb'),
    };
  });
  printTable('Ten times the parts, at speed', rows);
}
