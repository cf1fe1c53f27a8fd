// node run-sample.js FILE: runs a module with the variables that samples take for granted.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { variablesFor } from './fixtures.js';

const [file] = process.argv.slice(2);
const sample = readFileSync(file, 'utf8');
const run = () => import(pathToFileURL(file));
Object.assign(globalThis, variablesFor(sample));

if (/\bdevice\./.test(sample)) {
  const { nullDevice } = await import('../support/dawn.js');
  const device = await nullDevice();
  Object.assign(globalThis, (await import('webgpu')).globals, { device });
  device.pushErrorScope('validation');
  await run();
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
} else await run();

// Dawn would keep the process alive.
process.exit();
