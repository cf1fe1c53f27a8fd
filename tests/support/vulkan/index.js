// SPIR-V before Khronos's validator, and on a real Vulkan driver.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DRIVER } from '../dawn.js';

const SOURCE = fileURLToPath(new URL('run.c', import.meta.url));
const BUILD = fileURLToPath(new URL('../../../build/', import.meta.url));
const RUNNER = `${BUILD}vulkan-run`;

/** What `spirv-val` says against a module, or null. */
export function spirvError(words, environment = 'vulkan1.2') {
  const { error, status, stderr } = spawnSync('spirv-val', ['--target-env', environment, '-'], {
    input: words,
    encoding: 'utf8',
  });
  if (error) throw error;
  return status === 0 ? null : stderr;
}

function runner() {
  if (!existsSync(RUNNER) || statSync(RUNNER).mtimeMs < statSync(SOURCE).mtimeMs) {
    mkdirSync(BUILD, { recursive: true });
    execFileSync('cc', ['-O1', SOURCE, '-lvulkan', '-o', `${RUNNER}.${process.pid}`]);
    renameSync(`${RUNNER}.${process.pid}`, RUNNER);
  }
  return RUNNER;
}

/**
 * Runs one workgroup of what `compile` gave, once for each `[output, uniforms?]`, and gives each output's
 * `ArrayBuffer`. `constants` are overrides by name.
 */
export function runSpirv({ code, reflection }, runs, constants = {}) {
  const specialised = reflection.overrides.flatMap(({ name, id, type }) => {
    if (id === undefined || !(name in constants)) return [];
    return [[id, type.name === 'f32' ? new Uint32Array(Float32Array.of(constants[name]).buffer)[0] : constants[name]]];
  });
  const counted = (data) => [data.length, ...new Uint32Array(data.buffer)];
  const job = [
    ...counted(code),
    specialised.length,
    ...specialised.flat(),
    runs[0].length,
    runs.length,
    ...runs.flat().flatMap(counted),
  ];
  const env = { XDG_RUNTIME_DIR: tmpdir(), ...process.env, VK_ICD_FILENAMES: DRIVER };
  const output = Uint8Array.from(execFileSync(runner(), { input: Uint32Array.from(job), env, timeout: 100_000 }));
  const size = runs[0][0].byteLength;
  return runs.map((_, run) => output.buffer.slice(run * size, (run + 1) * size));
}
