// The package as a user gets it: installed in a project of its own, with its dependencies from the registry.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { TEXEL_FORMAT_NAMES } from '../../src/ir/enum-names';
import { pack, USER_ENV } from '../support/pack.js';
import { removeFolder, temporaryFolder, writeFiles } from '../support/projects.js';
import { firstOf } from '../support/sample.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const GLSL = readFileSync('examples/raymarch.frag', 'utf8');

const DENO = resolve('node_modules/deno/bin.cjs');
const TSC = resolve('node_modules/typescript/bin/tsc');
const VITE = resolve('node_modules/vite/bin/vite.js');

async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: USER_ENV })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

async function commitAll(folder) {
  await run(folder, 'git', 'init', '--quiet');
  await run(folder, 'git', 'add', '--all');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'All',
  );
}

/** A repository of the working tree, so that what is not yet committed is tested too. */
async function gitUrl(folder) {
  const files = (await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((path) => path && existsSync(path))) cpSync(file, join(folder, file));
  await commitAll(folder);
  return `git+${pathToFileURL(folder)}`;
}

const ENTRIES = `
import * as sinter from 'sinter';
import { analyze } from 'sinter/amd';
import * as babylon from 'sinter/babylon';
import { reflect } from 'sinter/check';
import * as glsl from 'sinter/glsl';
import * as playcanvas from 'sinter/playcanvas';
import * as spirv from 'sinter/spirv';
import * as wgsl from 'sinter/wgsl';

const blur = ${JSON.stringify(BLUR)};
const words = sinter.compile(blur, { to: 'spirv' }).code;
console.log(JSON.stringify([
  wgsl.compile(blur, { minify: true }).code.trim(),
  glsl.compile(${JSON.stringify(GLSL)}, { stage: 'fragment' }).code.trim(),
  spirv.compile(words).code.byteLength,
  analyze(blur)[0].statistics.pre_sched_vgprs,
  reflect(blur).overrides.length,
  babylon.withSinter().twgslOptions.twgsl.convertSpirV2WGSL(words).includes('@compute'),
  'glslang' in playcanvas.withSinter({ isWebGPU: true }),
]));
`;

const expectedOfEntries = () => [
  compile(BLUR, { minify: true }).code.trim(),
  compile(GLSL, { from: 'glsl', stage: 'fragment' }).code.trim(),
  compile(compile(BLUR, { to: 'spirv' }).code, { from: 'spirv' }).code.byteLength,
  analyze(BLUR)[0].statistics.pre_sched_vgprs,
  compile(BLUR).reflection.overrides.length,
  true,
  true,
];

/** Each marked line must be an error, which it would not be if a type had become `any`. */
const MISUSES = `
// @ts-expect-error
sinter.compile('', { to: 'hlsl' });
// @ts-expect-error
wgsl.compile('', { from: 'glsl' });
// @ts-expect-error
glsl.compile('', { stage: 'mesh' });
// @ts-expect-error
spirv.compile('text');
// @ts-expect-error
analyze('', { gpu: 'voodoo' });
`;

const IMPORTS = `
/// <reference types="sinter/client" />
import type { StorageTextureFormat } from 'sinter';
import plugin from 'sinter/plugin';
import text, { reflection } from './a.frag?link=a.vert&to=wgsl';
import words from './a.wgsl?to=spirv';

export const typed: [string, Uint32Array, number] = [text, words, reflection.uniforms[0].binding];
export const layouts = (device: GPUDevice) =>
  reflection.entry.fragment[0].bindGroupLayouts.map((layout) => device.createBindGroupLayout(layout));
export const formats: StorageTextureFormat[] = ${JSON.stringify(TEXEL_FORMAT_NAMES.slice(1))};
// @ts-expect-error
export const mistyped: string = words;
// @ts-expect-error
plugin.vite({ minify: 'yes' });
`;

const tsconfig = (module) =>
  JSON.stringify({
    compilerOptions: {
      module,
      target: 'es2022',
      strict: true,
      checkJs: true,
      noEmit: true,
      skipLibCheck: true,
      types: [resolve('node_modules/@types/node'), resolve('node_modules/@webgpu/types')],
    },
    include: ['*.ts', 'examples'],
    exclude: ['examples/deno', 'examples/three-app', 'examples/vite-app'],
  });

// An install from git builds everything again, which takes minutes.
describe.each(
  firstOf([
    ['a tarball', pack],
    ['a git URL', gitUrl],
  ]),
)('installed from %s', (_, publish) => {
  let project;
  const node = (...args) => run(project, process.execPath, ...args);
  const sinter = (...args) => run(project, join(project, 'node_modules/.bin/sinter'), ...args);

  beforeAll(async () => {
    const origin = temporaryFolder();
    project = temporaryFolder();
    cpSync('examples', join(project, 'examples'), { recursive: true });
    writeFiles(project, {
      'package.json': JSON.stringify({ type: 'module', private: true }),
      'entries.js': ENTRIES,
      'types.ts': ENTRIES + MISUSES,
      'imports.ts': IMPORTS,
      'entries.config.js':
        "export default { build: { lib: { entry: 'entries.js', formats: ['es'], fileName: 'bundle' } } };",
    });
    await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await publish(origin));
    return () => [origin, project].forEach(removeFolder);
  }, 600_000);

  it('runs the command in Node, also on threads, and in Deno', async () => {
    const { code } = compile(BLUR);
    expect(await sinter('examples/blur.wgsl')).toBe(code);
    expect(await sinter('stats', 'examples/*.wgsl', '--jobs', '2')).toContain('matmul.wgsl');
    expect(await node(DENO, 'run', '-A', 'node_modules/sinter/dist/cli.js', 'examples/blur.wgsl')).toBe(code);
  });

  it('runs each entry in Node, in Deno with no permissions, and bundled by Vite', async () => {
    await node(VITE, 'build', '--config', 'entries.config.js');
    for (const args of [['entries.js'], [DENO, 'run', '--no-prompt', 'entries.js'], ['dist/bundle.js']]) {
      expect(JSON.parse(await node(...args))).toEqual(expectedOfEntries());
    }
  });

  it('has types for TypeScript and Deno, which the examples satisfy', async () => {
    for (const module of ['nodenext', 'preserve']) {
      writeFiles(project, { [`${module}.json`]: tsconfig(module) });
      expect(await node(TSC, '-p', `${module}.json`)).toBe('');
    }
    expect(await node(DENO, 'check', 'types.ts', 'examples/deno/layouts.ts')).toBe('');
  });

  it('builds the Vite app with the plugin', async () => {
    const { code } = compile(readFileSync('examples/vite-app/disc.wgsl', 'utf8'), { minify: true });
    await node(VITE, 'build', 'examples/vite-app', '--outDir', '../../app');
    const [script] = readdirSync(join(project, 'app/assets'));
    const bundle = readFileSync(join(project, 'app/assets', script), 'utf8');
    expect(bundle).toContain(code.trim());
    expect(bundle).not.toContain('WebAssembly');
    const types = resolve('node_modules/@webgpu/types');
    expect(await node(TSC, '-p', 'examples/vite-app', '--types', types)).toBe('');
  });

  it('runs the Node and Deno examples', async () => {
    await node('examples/node/build-variants.js', 'variants');
    expect(readFileSync(join(project, 'variants/blur-y2.wgsl'), 'utf8')).toBe(
      compile(BLUR, { minify: true, overrides: { radius: 2, horizontal: false } }).code,
    );
    expect(await node(DENO, 'run', '--allow-read', 'examples/deno/layouts.ts')).toContain('Light: 32 bytes, 4 of them');
  });

  it('holds shaders to the register budget', async () => {
    const matmul = readFileSync('examples/matmul.wgsl', 'utf8');
    const check = () => run(project, 'bash', 'examples/register-budget/check.sh', 'HEAD', 'repository/shaders');
    writeFiles(project, { 'repository/shaders/matmul.wgsl': matmul });
    await commitAll(join(project, 'repository'));
    await check();
    writeFiles(project, { 'repository/shaders/matmul.wgsl': matmul.replace('ROWS = 8u', 'ROWS = 12u') });
    await expect(check()).rejects.toThrow(/matmul.*pre\\?_sched\\?_vgprs/);
  });
});
