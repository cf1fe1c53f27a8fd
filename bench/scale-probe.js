// Measures one shape at one size. It has a process to itself, since wasm memory never shrinks.
import { compile } from '../dist/index.js';
import { millisecondsOf } from './measure.js';
import { SHAPES } from './shapes.js';

const [shape, size] = process.argv.slice(2);
const source = SHAPES[shape](Number(size));

function liveBytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

compile(SHAPES[shape](2));
const idle = liveBytes();
let peak = idle;
// Sampled as each phase ends. The passes only grow the wasm memory, which the later samples include.
const onTime = (step) => {
  if (['read', 'load', 'write'].includes(step)) peak = Math.max(peak, liveBytes());
};
compile(source, { onTime });

const times = Array.from({ length: 12 }, () => millisecondsOf(() => compile(source)));
console.log(JSON.stringify({ ms: Math.min(...times), mb: (peak - idle) / 1e6 }));
