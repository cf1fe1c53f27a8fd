// SPIR-V on a real Vulkan driver, through run.c.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { DRIVER } from '../dawn.js';
import { FORMATS } from './formats.js';
import { glslang } from './khronos.js';
import { bindingsOf, entryPointsIn, wordsOf } from './module.js';

const SOURCE = fileURLToPath(new URL('run.c', import.meta.url));
const BUILD = fileURLToPath(new URL('../../../build/', import.meta.url));
const RUNNER = `${BUILD}vulkan-run`;

/** Vulkan's numbers, by WebGPU's names where it has them. */
const ROLES = {
  sampler: 0,
  combined: 1,
  texture: 2,
  image: 3,
  uniform: 6,
  storage: 7,
  attachment: 10,
  vertices: 11,
  colour: 12,
  depth: 13,
};
const VIEWS = { '2d': 1, '3d': 2, cube: 3, '2d-array': 5, 'cube-array': 6 };
const FILTERS = { nearest: 0, linear: 1 };
const ADDRESS_MODES = { repeat: 0, 'mirror-repeat': 1, 'clamp-to-edge': 2 };
const TOPOLOGIES = { 'point-list': 0, 'triangle-list': 3 };

const COVERING_TRIANGLE = `#version 450
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? -3 : 1, 0, 1); }`;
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

const list = (items) => [items.length, items];
const wordList = (view) => [view.byteLength / 4, wordsOf(view)];

const entryPointOf = (module, wanted) => entryPointsIn(module).find(({ name }) => name === (wanted ?? name));

function encodeStage({ module, entryPoint }) {
  const { name } = entryPointOf(module, entryPoint);
  const spelled = Buffer.alloc(4 * Math.ceil(Buffer.byteLength(name) / 4));
  spelled.write(name);
  return [wordList(module), wordList(spelled)];
}

function encodeSlot({ role, set, binding, element, attachment, format, view, size = [0, 0, 0], levels, ...sampler }) {
  const image = [FORMATS[format]?.vulkan, FORMATS[format]?.bytes, VIEWS[view], size, levels];
  const sampling = [FILTERS[sampler.filter], ADDRESS_MODES[sampler.addressMode], sampler.compares];
  return [ROLES[role], set, binding, element, attachment, image, sampling];
}

function encodeConstant([id, value]) {
  if (!ArrayBuffer.isView(value)) return [id, 4, value, 0];
  const bytes = new Uint8Array(8);
  bytes.set(new Uint8Array(value.buffer));
  return [id, value.byteLength, wordsOf(bytes)];
}

/** A job, as run.c reads it. What is left out is zero. */
function encode({
  stages,
  constants = {},
  extent,
  topology,
  stride,
  draw = [0, 0, 0, 0],
  attributes = [],
  slots,
  addressed = [],
  runs,
}) {
  return [
    list(stages.map(encodeStage)),
    list(Object.entries(constants).map(encodeConstant)),
    [extent, TOPOLOGIES[topology], stride, draw],
    list(attributes.map(({ location, format, offset }) => [location, 0, FORMATS[format].vulkan, offset])),
    list(slots.map(encodeSlot)),
    list(addressed),
    list(runs.map(({ pushed = new Uint32Array(), contents }) => [pushed, ...contents].map(wordList))),
  ]
    .flat(Infinity)
    .map((part) => new Uint8Array((part instanceof Uint32Array ? part : Uint32Array.of(part)).buffer));
}

/**
 * Runs jobs in one process, and gives the words of each slot after each run of each job. A job has:
 *   stages      one `{ module, entryPoint }` to dispatch, or two to draw
 *   constants   the bits of specialisation constants, by ID. One that is not of 32 bits is a typed array
 *   extent      the numbers of workgroups, or the size of the targets
 *   draw        the arguments of `vkCmdDraw`, beside `topology`, `attributes` and their `stride`
 *   slots       each buffer, image, sampler and target
 *   addressed   the slots whose addresses replace the first push constants
 *   runs        for each, what is `pushed` and the `contents` of the slots
 * If the driver crashes or outlasts `timeout`, the error has the index of the `job`.
 */
export function runJobs(jobs, timeout = 100_000) {
  const { error, signal, stdout, stderr } = spawnSync(runner(), {
    input: Buffer.concat(jobs.flatMap(encode)),
    env: { XDG_RUNTIME_DIR: tmpdir(), ...process.env, VK_ICD_FILENAMES: DRIVER },
    maxBuffer: 1 << 28,
    killSignal: 'SIGKILL',
    timeout,
  });
  const failure = error?.code === 'ETIMEDOUT' ? `no answer in ${timeout / 1000} s` : (signal ?? `${stderr}`);
  let at = 0;
  const next = (bytes, job) => {
    at += bytes;
    if (at > stdout.length) throw Object.assign(new Error(`Vulkan: ${failure}`), { job });
    return wordsOf(stdout.subarray(at - bytes, at));
  };
  return jobs.map(({ runs }, job) =>
    runs.map(({ contents }) => contents.map(({ byteLength }) => next(byteLength, job))),
  );
}

function jobOf({ module, runs, constants, entryPoint, workgroups = [1, 1, 1], size = [2, 2] }) {
  const buffers = new Map(bindingsOf(module).map((slot) => [keyOf(slot.set, slot.binding), slot]));
  const slots = [...buffers].map(([key, { set, binding, kind }]) => {
    if (kind === 'handle') throw new Error(`binding ${key} is no buffer, and only buffers can be bound`);
    if (runs.some((run) => !run[key])) throw new Error(`no contents were given for binding ${key}`);
    return { key, set, binding, role: kind };
  });
  const job = { stages: [{ module, entryPoint }], constants, extent: workgroups, slots };
  if (entryPointOf(module, entryPoint).stage === 'fragment') {
    coveringTriangle ??= glslang(COVERING_TRIANGLE, 'vertex');
    job.stages.unshift({ module: coveringTriangle });
    Object.assign(job, { extent: [...size, 1], topology: 'triangle-list', draw: [3, 1, 0, 0] });
    slots.push({ key: 'pixels', role: 'colour', format: 'rgba32float', view: '2d', size: job.extent, levels: 1 });
  }
  const blank = new Float32Array(4 * size[0] * size[1]);
  const contentsOf = (run) => slots.map(({ key }) => (key === 'pixels' ? blank : run[key]));
  return { ...job, runs: runs.map((run) => ({ pushed: run.pushConstants, contents: contentsOf(run) })) };
}

/**
 * As `runJobs`, for modules that bind only buffers. Gives each job's results: for each run, what its buffers then hold,
 * under the same keys and in the same kinds of array, and a fragment shader's `pixels`, from the first row in memory.
 *   module      a compute or fragment shader, and `entryPoint` to choose one
 *   runs        for each, typed arrays by `keyOf`, and any `pushConstants`
 *   constants   the bits of specialisation constants, by ID
 *   workgroups  their numbers; one by default
 *   size        the target's, 2 by 2 by default. A triangle covers it
 */
export function runModules(modules, timeout) {
  const jobs = modules.map(jobOf);
  return runJobs(jobs, timeout).map((runs, job) =>
    runs.map((contents, run) => {
      const results = { ...modules[job].runs[run] };
      jobs[job].slots.forEach(({ key }, slot) => {
        results[key] = new (results[key]?.constructor ?? Float32Array)(contents[slot].buffer);
      });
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
