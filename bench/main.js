import { cpus } from 'node:os';
import { shadersIn } from '../tests/support/shaders.js';

const USAGE = `usage: npm run bench -- [MODE] DIR
       npm run bench -- scale

  speed   MB/s, the time of each phase and pass, and what the skip set saves (the default)
  gains   size, and the time that Dawn takes to create pipelines, before and after
  leak    memory over 10,000 compiles
  scale   time and memory for shaders of ten times the size`;

const args = process.argv.slice(2);
const mode = ['speed', 'gains', 'leak', 'scale'].includes(args[0]) ? args.shift() : 'speed';
if (args.length !== (mode === 'scale' ? 0 : 1) || args[0]?.startsWith('-')) {
  console.error(USAGE);
  process.exit(2);
}

const { default: run } = await import(`./${mode}.js`);
console.log(`Node ${process.version}, ${cpus()[0]?.model}`);
await run(args[0] && shadersIn(args[0]));
