// Neovim, set up with the lines of the docs, on the package as npm installs it. It needs a registry.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, it } from 'vitest';
import { homeAt, installed } from '../support/editors.js';
import { pack, USER_ENV } from '../support/pack.js';
import { projectWith, removeFolder, temporaryFolder, writeFiles } from '../support/projects.js';

const run = promisify(execFile);

const [, INIT] = /^```lua\n(.*?)^```/ms.exec(readFileSync('docs/editor-setup.md', 'utf8'));

/** Waits for diagnostics, presses K on the last `light`, and prints what the user then sees. */
const VISIT = `
local ok, seen = pcall(function()
  local function wait(get) assert(vim.wait(120000, get, 20), 'nothing came') return get() end
  local diagnostic = wait(function() return vim.diagnostic.get(0)[1] end)
  vim.fn.search('light', 'bw')
  vim.cmd('normal K')
  local float = wait(function() return vim.b.lsp_floating_preview end)
  local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, true)
  local marked = vim.api.nvim_buf_get_text(0, diagnostic.lnum, diagnostic.col, diagnostic.end_lnum, diagnostic.end_col, {})
  return { message = diagnostic.message, marked = marked[1], hover = table.concat(hover, '\\n') }
end)
io.stdout:write(vim.json.encode(seen))
vim.cmd('qall!')
`;

let env;

beforeAll(async () => {
  const home = temporaryFolder();
  const prefix = join(home, 'global');
  await run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', pack(home)], {
    env: USER_ENV,
  });
  writeFiles(home, { 'config/nvim/init.lua': INIT });
  env = { ...USER_ENV, ...homeAt(home), PATH: join(prefix, 'bin') + delimiter + USER_ENV.PATH };
  return () => removeFolder(home);
}, 300_000);

const WGSL = 'const light = vec3f(1);\n/* é😀 */ fn shade() -> vec3f { return light * oops; }\n';

it.each([
  ['shade.wgsl', WGSL, 'light: vec3f'],
  ['shade.wesl', WGSL, 'light: vec3f'],
  ['shade.frag', 'uniform highp vec4 light;\nvoid main() { gl_FragColor = light * oops; }\n', 'vec4 light'],
  ['app.ts', `export const code = /* wgsl */ \`${WGSL}@compute @workgroup_size(1) fn main() {}\`;\n`, 'light: vec3f'],
])('gets diagnostics and a hover in %s', async (name, text, declaration) => {
  const cwd = projectWith({ 'package.json': '{}', 'visit.lua': VISIT, [name]: text });
  const nvim = run(installed('bin/nvim'), ['--headless', name, '-c', 'luafile visit.lua'], { cwd, env });
  nvim.child.stdin.end();
  expect(JSON.parse((await nvim).stdout)).toEqual({
    message: expect.stringContaining("'oops' is not declared"),
    marked: 'oops',
    hover: expect.stringContaining(declaration),
  });
});
