import { cpus } from 'node:os';
import { shadersIn } from '../tests/support/shaders.js';

const USAGE = `usage: npm run bench -- [MODE] DIR
       npm run bench -- scale | downloads | engines

  speed      MB/s, the time of each phase and pass, and what the skip set saves (the default)
  peers      the first pass and the warm time beside other compilers, which it installs in bench/peers
  node-ids   what the checker saves by keeping its facts in arrays and not in maps
  gains      size, and the time that Dawn takes to create pipelines, before and after
  driver     the AMD back end's agreement with RADV, and its speed beside it
  harm       what RADV makes of SPIR-V modules before and after they are optimised
  sinking    what sinking buys on an AMD GPU
  project    sinter check on 1,000 files, beside tsc on the example app
  leak       memory over 10,000 compiles
  editor     the language server's time from an edit to its diagnostics, and its memory over 10,000 edits
  scale      time and memory for shaders of ten times the size
  downloads  the size of each entry, and its budget
  engines    bytes, compile time and the first frame in Babylon.js and PlayCanvas, beside their own compilers`;

const FOR_FOLDERS = ['speed', 'peers', 'node-ids', 'gains', 'driver', 'harm', 'sinking', 'leak', 'project', 'editor'];

const args = process.argv.slice(2);
const mode = [...FOR_FOLDERS, 'scale', 'downloads', 'engines'].includes(args[0]) ? args.shift() : 'speed';
if (args.length !== Number(FOR_FOLDERS.includes(mode)) || args[0]?.startsWith('-')) {
  console.error(USAGE);
  process.exit(2);
}

const { default: run, pattern } = await import(`./${mode}.js`);
console.log(`Node ${process.version}, ${cpus()[0]?.model}`);
await run(args[0] && shadersIn(args[0], pattern), args[0]);
