// Measures one shape at one size. It has a process to itself, since wasm memory never shrinks.
import { compile } from '../dist/index.js';
import { millisecondsOf } from './measure.js';
import { SHAPES } from './shapes.js';

const [shape, size] = process.argv.slice(2);
const source = SHAPES[shape](Number(size));

// Resident memory, since a wasm memory grows by doubling and most of it is never touched.
compile(SHAPES[shape](2));
const idle = process.memoryUsage.rss();
compile(source);
const peak = process.memoryUsage.rss();

const times = Array.from({ length: 12 }, () => millisecondsOf(() => compile(source)));
console.log(JSON.stringify({ ms: Math.min(...times), mb: (peak - idle) / 1e6 }));
