// Khronos's tools: those that `.ci/run` put in build/khronos, or else those on the PATH.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { versionOf, wordsOf } from './module.js';

const PATH = fileURLToPath(new URL('../../../build/khronos/bin', import.meta.url)) + delimiter + process.env.PATH;

/** An older validator misses rules that Vulkan has since made explicit, so it would pass what drivers may refuse. */
const LEAST_VERSIONS = {
  glslang: '16.6',
  'spirv-as': '2026.4',
  'spirv-dis': '2026.4',
  'spirv-opt': '2026.4',
  'spirv-val': '2026.4',
};
const current = new Set();

const spawn = (tool, args, input) =>
  spawnSync(tool, args, { input, env: { ...process.env, PATH }, maxBuffer: 1 << 28 });

function demandCurrent(tool) {
  const least = LEAST_VERSIONS[tool];
  const { stdout, stderr } = spawn(tool, ['--version']);
  const [found] = /\d+\.\d+/.exec(`${stdout}${stderr}`) ?? [];
  if (!found || found.localeCompare(least, 'en', { numeric: true }) < 0) {
    throw new Error(`${tool} must be ${least} or later, but is ${found ?? 'missing'}: see docs/testing.md`);
  }
  current.add(tool);
}

export const demandTools = () => Object.keys(LEAST_VERSIONS).forEach(demandCurrent);

function run(tool, args, input) {
  if (!current.has(tool)) demandCurrent(tool);
  const { error, status, stdout, stderr } = spawn(tool, args, input);
  // A tool that has seen enough may stop reading.
  if (error && error.code !== 'EPIPE') throw error;
  return { stdout, complaint: status === 0 ? null : `${tool}: ${stderr}${stdout}` };
}

function outputOf(tool, args, input) {
  const { stdout, complaint } = run(tool, args, input);
  if (complaint) throw new Error(complaint);
  return wordsOf(stdout);
}

/** The earliest Vulkan that takes each version of SPIR-V, and so the strictest. */
const ENVIRONMENTS = {
  '1.0': 'vulkan1.0',
  1.1: 'vulkan1.1',
  1.2: 'vulkan1.1',
  1.3: 'vulkan1.1',
  1.4: 'vulkan1.1spv1.4',
  1.5: 'vulkan1.2',
  1.6: 'vulkan1.3',
};

/** What `spirv-val` says against a module, or null. */
export const spirvError = (words, environment = ENVIRONMENTS[versionOf(words)], flags = []) =>
  run('spirv-val', ['--target-env', environment, ...flags, '-'], words).complaint;

export const spirvOpt = (words) => outputOf('spirv-opt', ['-O', '--preserve-bindings', '-', '-o', '-'], words);

/** The module with each index clamped to its array, or as it was if `spirv-opt` cannot do that. */
export function spirvClamped(words) {
  const { stdout, complaint } = run('spirv-opt', ['--graphics-robust-access', '-', '-o', '-'], words);
  return complaint ? words : wordsOf(stdout);
}

/** The module that assembly text spells. */
export const spirvAs = (text, environment = 'vulkan1.1') =>
  outputOf('spirv-as', ['--target-env', environment, '-', '-o', '-'], text);

export const spirvDis = (words) => `${run('spirv-dis', ['--raw-id', '-'], words).stdout}`;

/**
 * glslang's module for Vulkan GLSL, or an error with its log. `stage` is Sinter's name for it, or a file's extension.
 * What has no binding or location is given one.
 */
export function glslang(source, stage, environment = 'vulkan1.1') {
  const folder = mkdtempSync(join(tmpdir(), 'sinter-'));
  const output = join(folder, 'shader.spv');
  try {
    const args = ['--stdin', '-S', stage.slice(0, 4), '-V', '--target-env', environment, '--amb', '--aml'];
    const { complaint } = run('glslang', [...args, '-o', output], source);
    if (complaint) throw new Error(complaint);
    return wordsOf(readFileSync(output));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
