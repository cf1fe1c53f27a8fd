// Runs the code blocks of the README and the docs against the built package. A block with no language is not code.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { check } from 'sinter';
import plugin from 'sinter/plugin';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseIr } from '../support/ir/parse';
import { projectWith } from '../support/projects.js';
import { FILES } from './fixtures.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'examples/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

const blocksIn = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w*)\r?\n(.*?)^```/gms)].map(([, language, code]) => ({
    page,
    language,
    code,
  }));

/** A project that has Sinter installed. */
function scratchProject() {
  const folder = projectWith(FILES);
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/sinter'), 'junction');
  symlinkSync(resolve('node_modules/three'), join(folder, 'node_modules/three'), 'junction');
  symlinkSync(resolve('dist/cli.js'), join(folder, 'node_modules/.bin/sinter'));
  symlinkSync(resolve('examples'), join(folder, 'examples'), 'junction');
  return folder;
}

function succeed(command, args, options) {
  const { status, stderr } = spawnSync(command, args, { ...options, encoding: 'utf8' });
  expect(status, `${args.at(-1)}\n${stderr}`).toBe(0);
}

async function runModule(contents) {
  const cwd = scratchProject();
  const outfile = join(cwd, 'sample.mjs');
  await build({
    stdin: { contents, loader: 'ts', resolveDir: cwd },
    outfile,
    bundle: true,
    format: 'esm',
    packages: 'external',
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    plugins: [plugin.esbuild()],
  });
  succeed(process.execPath, [resolve('tests/docs/run-sample.js'), outfile], { cwd });
}

async function runCommands(code) {
  const cwd = scratchProject();
  const options = { cwd, env: { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH } };
  const commands = code
    .replace(/(^| )#.*/gm, '')
    .split(/\n|&&/)
    .map((command) => command.trim().replace(/^npx /, ''));
  for (const command of commands.filter(Boolean)) {
    if (command.startsWith('npm ')) checkNpmCommand(command);
    else if (command.includes('--watch')) await runUntilWatching(command, options);
    // Other programs, such as `dot`, need not be installed.
    else succeed('bash', ['-o', 'pipefail', '-c', command.replace(/\| (?!sinter ).*/, '')], options);
  }
}

/** These build, test or install the package itself, which `.ci/run` and `installed.test.js` do. */
function checkNpmCommand(command) {
  const [, verb, operand] = command.split(/ +/);
  if (verb === 'run') expect(Object.keys(scripts)).toContain(operand);
  else if (verb === 'install') expect(command).toMatch(/ (git\+\S+|\S+\.tgz)$/);
  else expect(['ci', 'pack', 'test']).toContain(verb);
}

async function runUntilWatching(command, options) {
  const watcher = spawn('bash', ['-c', `exec ${command}`], options);
  onTestFinished(() => void watcher.kill());
  let said = '';
  watcher.stderr.on('data', (text) => (said += text));
  await expect.poll(() => said, { timeout: 30_000 }).toMatch(/files? done/);
}

const RUNNERS = {
  js: runModule,
  ts: runModule,
  sh: runCommands,
  json: (code) => expect(() => JSON.parse(code)).not.toThrow(),
  toml: (code) => expect(() => parseToml(code)).not.toThrow(),
  ir: (code) => expect(() => parseIr(code)).not.toThrow(),
  wgsl: (code) => expect(check(code)).toEqual([]),
  glsl: (code) => expect(check(code, { from: 'glsl', stage: 'fragment' })).toEqual([]),
};

describe('the sample', () => {
  // recipes.test.js runs those, each in its own project. The engines' need a browser, and tests/engines has them.
  // Lua is Neovim's, which tests/oracles/neovim.test.js runs.
  const samples = PAGES.filter((page) => !['docs/recipes.md', 'docs/engines.md'].includes(page))
    .flatMap(blocksIn)
    .filter(({ language }) => language && !['text', 'lua'].includes(language));
  it.each(samples.map((sample) => [sample.page, sample.code.split('\n')[0], sample]))(
    'in %s: %s',
    async (_, __, { language, code }) => {
      expect(Object.keys(RUNNERS)).toContain(language);
      await RUNNERS[language](code);
    },
  );
});

it.each(PAGES)('%s links to files that exist', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:|#)([^)#]+)/g)].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
});
