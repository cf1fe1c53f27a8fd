// SPIR-V on a real Vulkan driver, through run.c.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DRIVER } from '../dawn.js';
import { glslang } from './khronos.js';
import { bindingsOf, entryPointsIn, wordsOf } from './module.js';

const SOURCE = fileURLToPath(new URL('run.c', import.meta.url));
const BUILD = fileURLToPath(new URL('../../../build/', import.meta.url));
const RUNNER = `${BUILD}vulkan-run`;
const DESCRIPTOR_TYPES = { uniform: 6, storage: 7 };

const COVERING_TRIANGLE = `#version 450
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }`;
let coveringTriangle;

function runner() {
  if (!existsSync(RUNNER) || statSync(RUNNER).mtimeMs < statSync(SOURCE).mtimeMs) {
    mkdirSync(BUILD, { recursive: true });
    execFileSync('cc', ['-O1', SOURCE, '-lvulkan', '-o', `${RUNNER}.${process.pid}`]);
    renameSync(`${RUNNER}.${process.pid}`, RUNNER);
  }
  return RUNNER;
}

/** The bits of a float, for a specialisation constant. */
export const floatBits = (value) => wordsOf(Float32Array.of(value))[0];

/** Where a run keeps a buffer: under its binding in set 0, and under `'set.binding'` in the others. */
export const keyOf = (set, binding) => (set === 0 ? `${binding}` : `${set}.${binding}`);

const list = (items) => [items.length, ...items.flat()];
const wordList = (view) => list([...wordsOf(view)]);

function stageOf(module, entryPoint) {
  const { stage, name } = entryPointsIn(module).find(({ name }) => name === (entryPoint ?? name));
  const spelled = Buffer.alloc(4 * Math.ceil(Buffer.byteLength(name) / 4));
  spelled.write(name);
  return { stage, words: [...wordList(module), ...wordList(spelled)] };
}

/** The words of a job, as run.c reads them, and what comes back after each run, as `[key, bytes]`. */
function encode({ module, runs, constants = {}, entryPoint, workgroups = [1, 1, 1], size = [2, 2], vertex }) {
  const { stage, words } = stageOf(module, entryPoint);
  const draws = stage === 'fragment';
  if (draws && !vertex) coveringTriangle ??= glslang(COVERING_TRIANGLE, 'vertex');
  const declared = [module, ...(vertex ? [vertex] : [])].flatMap(bindingsOf);
  const bindings = [...new Map(declared.map((slot) => [keyOf(slot.set, slot.binding), slot]))];
  for (const [key, { kind }] of bindings) {
    if (kind === 'handle') throw new Error(`binding ${key} is no buffer, and only buffers can be bound`);
    if (runs.some((run) => !run[key])) throw new Error(`no contents were given for binding ${key}`);
  }
  const contentsOf = (run) =>
    [run.pushConstants ?? new Uint32Array(), ...bindings.map(([key]) => run[key])].flatMap(wordList);
  return {
    input: [
      ...list(draws ? [stageOf(vertex ?? coveringTriangle).words, words] : [words]),
      ...list(Object.entries(constants).map((pair) => pair.map(Number))),
      ...(draws ? [...size, 1] : workgroups),
      ...list(bindings.map(([, { set, binding, kind }]) => [set, binding, DESCRIPTOR_TYPES[kind]])),
      ...list(runs.map(contentsOf)),
    ],
    replies: runs.map((run) => [
      ...bindings.map(([key]) => [key, run[key].byteLength]),
      ...(draws ? [['pixels', 16 * size[0] * size[1]]] : []),
    ]),
  };
}

/**
 * Runs modules in one process, and gives each job's results: for each run, what its buffers then hold, under the same
 * keys and in the same kinds of array, and a fragment shader's `pixels`, from the first row in memory. A job has:
 *   module      a compute or fragment shader, and `entryPoint` to choose one
 *   runs        for each, typed arrays by `keyOf`, and any `pushConstants`
 *   constants   the bits of specialisation constants, by ID
 *   workgroups  their numbers; one by default
 *   size        the target's, 2 by 2 by default. A triangle covers it, unless `vertex` is a module that draws another
 * If the driver crashes or outlasts `timeout`, the error has the index of the `job`.
 */
export function runModules(jobs, timeout = 100_000) {
  const encoded = jobs.map(encode);
  const { error, signal, stdout, stderr } = spawnSync(runner(), {
    input: Uint32Array.from(encoded.flatMap(({ input }) => input)),
    env: { XDG_RUNTIME_DIR: tmpdir(), ...process.env, VK_ICD_FILENAMES: DRIVER },
    maxBuffer: 1 << 28,
    killSignal: 'SIGKILL',
    timeout,
  });
  const failure = error?.code === 'ETIMEDOUT' ? `no answer in ${timeout / 1000} s` : (signal ?? `${stderr}`);
  let at = 0;
  return encoded.map(({ replies }, job) =>
    replies.map((reply, run) => {
      const results = { ...jobs[job].runs[run] };
      for (const [key, bytes] of reply) {
        if (at + bytes > stdout.length) throw Object.assign(new Error(`Vulkan: ${failure}`), { job });
        results[key] = new (results[key]?.constructor ?? Float32Array)(wordsOf(stdout.subarray(at, at + bytes)).buffer);
        at += bytes;
      }
      return results;
    }),
  );
}

/** One run of one module: `runModule(words, [new Int32Array(64)], { constants: { 7: 3 } })[0]`. */
export const runModule = (module, buffers = {}, { timeout, ...options } = {}) =>
  runModules([{ module, runs: [buffers], ...options }], timeout)[0][0];

/**
 * Runs one workgroup of what `compile` gave, once for each `[output, uniforms?]`, and gives each output's
 * `ArrayBuffer`. `overrides` are by name.
 */
export function runSpirv({ code, reflection }, runs, overrides = {}) {
  const given = reflection.overrides.filter(({ name, id }) => id !== undefined && name in overrides);
  const bitsOf = ({ name, type }) => (type.name === 'f32' ? floatBits(overrides[name]) : overrides[name]);
  const constants = Object.fromEntries(given.map((override) => [override.id, bitsOf(override)]));
  return runModules([{ module: code, runs, constants }])[0].map((buffers) => buffers[0].buffer);
}
