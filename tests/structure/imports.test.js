// The order of the folders, as docs/architecture.md lists them.
import { expect, test } from 'vitest';
import { importsOf, SOURCES } from '../support/sources.js';

/** A folder imports only those in earlier rows. */
const LAYERS = {
  assembly: ['shared', 'support', 'ir', 'analysis', 'passes', 'legalize', 'text', 'wgsl glsl spirv', 'amd', 'entries'],
  src: [
    'core',
    'ir',
    'text',
    'diagnostics',
    'wgsl glsl spirv',
    'pipeline',
    'reflect ir-text',
    'driver',
    'amd',
    'entries',
    'report project engines',
    'language',
    'lsp',
    'cli plugin playground',
  ],
};

const EDGES = [...SOURCES.keys()].flatMap((from) => importsOf(from).map((to) => ({ from, to })));

const placeOf = (path) => {
  const [half, folder] = path.split('/');
  return { half, folder, layer: LAYERS[half].findIndex((row) => row.split(' ').includes(folder)) };
};

const edgesWhere = (isBad) =>
  EDGES.filter(({ from, to }) => isBad(placeOf(from), placeOf(to), to)).map(({ from, to }) => `${from} -> ${to}`);

test('every folder has its place', () => {
  expect(EDGES.length).toBeGreaterThan(SOURCES.size);
  expect([...SOURCES.keys()].filter((path) => placeOf(path).layer < 0)).toEqual([]);
});

test('a folder imports only folders above it', () => {
  expect(
    edgesWhere((from, to) => from.half === to.half && from.folder !== to.folder && to.layer >= from.layer),
  ).toEqual([]);
});

test('the host imports only the shared tables of the core, and the core nothing of the host', () => {
  const isShared = (path) => /^assembly\/(amd\/)?shared\//.test(path);
  expect(edgesWhere((from, to, path) => from.half !== to.half && !isShared(path))).toEqual([]);
});

test('no language imports a pass or a legaliser', () => {
  const isLanguage = ({ folder }) => ['text', 'wgsl', 'glsl', 'spirv'].includes(folder);
  expect(edgesWhere((from, to) => isLanguage(from) && ['passes', 'legalize'].includes(to.folder))).toEqual([]);
});

test('no file imports itself by way of others', () => {
  const done = new Set();
  const cycles = [];
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    else if (!done.has(path)) {
      for (const next of importsOf(path)) visit(next, [...trail, path]);
      done.add(path);
    }
  };
  for (const path of SOURCES.keys()) visit(path, []);
  expect(cycles).toEqual([]);
});

// AssemblyScript has builtins of these names, which ask about the static type. Neither compiler minds a missing import.
test('the core imports each question about types that it asks', () => {
  const unimported = [...SOURCES].flatMap(([path, text]) =>
    ['isInteger', 'isFloat', 'isSigned', 'isVector', 'isConstant', 'isReference']
      .filter((name) => path.startsWith('assembly/') && new RegExp(`[^.\\w]${name}\\([^)]`).test(text))
      .filter((name) => !new RegExp(`import \\{[^}]*\\b${name}\\b|function ${name}\\b`).test(text))
      .map((name) => `${path}: ${name}`),
  );
  expect(unimported).toEqual([]);
});
