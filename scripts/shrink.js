// Rollup plugins that make an entry of the library small, and quick to import.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { minify as compress } from 'terser';
import ts from 'typescript';
import { shortPropertyNames } from './property-names.js';

/** The object of an enum as `tsc` writes it, which a bundler must keep because filling it looks like an effect. */
const ENUM = /var (\w+);\n\(function \(\1\) \{\n(.*?)\}\)\(\1 \|\| \(\1 = \{\}\)\);/gs;

/** Lets the objects of enums go where nothing reads them. */
export const dropUnusedEnums = {
  name: 'drop-unused-enums',
  transform: (code) => code.replace(ENUM, 'var $1 = /* @__PURE__ */ (($1) => {\n$2return $1;\n})({});'),
};

/** For an entry whose core cannot say them. scripts/generate/messages.js marks them. */
export const dropVulkanMessages = {
  name: 'drop-vulkan-messages',
  transform: (code) => code.replace(/ \+ \/\* only for Vulkan \*\/ ".*"/, ''),
};

/** Runs a module that exports only arrays of plain data, and puts the arrays in its place. */
export const precompute = (suffix) => ({
  name: 'precompute',
  async load(id) {
    if (!id.replaceAll('\\', '/').endsWith(suffix)) return null;
    const [{ text }] = buildSync({ entryPoints: [id], bundle: true, format: 'esm', write: false }).outputFiles;
    const tables = await import(`data:text/javascript,${encodeURIComponent(text)}`);
    // `map` and `join` keep an array's holes.
    return Object.entries(tables)
      .map(([name, table]) => `export const ${name} = [${table.map((item) => JSON.stringify(item)).join()}];`)
      .join('\n');
  },
});

const wasmExports = () =>
  readdirSync('build')
    .filter((file) => file.endsWith('.wasm'))
    .flatMap((file) => WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(join('build', file)))))
    .map(({ name }) => name);

/** Renames properties in the JavaScript of one file. A name that the compiler has copied still has its place. */
const renaming = (names) => (context) => {
  const { factory } = context;
  const visit = (original) => {
    const node = ts.visitEachChild(original, visit, context);
    const name = names.get((node.propertyName ?? node.name)?.end);
    if (!name) return node;
    if (ts.isShorthandPropertyAssignment(node)) return factory.createPropertyAssignment(name, node.name);
    if (ts.isBindingElement(node)) return factory.createBindingElement(undefined, name, node.name, node.initializer);
    if (!(ts.isPropertyAccessExpression(node) || ts.isClassElement(node) || ts.isPropertyAssignment(node))) return node;
    return ts.visitEachChild(node, (part) => (part === node.name ? factory.createIdentifier(name) : part), context);
  };
  return visit;
};

/** Puts a version of each module with short property names in the place of `tsc`'s. `entries` are TypeScript files. */
export function shortenProperties(entries) {
  let program;
  let names;
  return {
    name: 'shorten-properties',
    buildStart() {
      if (program) return;
      const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
      const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
      const roots = [...entries, 'src/core/wasm.d.ts'];
      program = ts.createProgram(roots, { ...options, declaration: false, noCheck: true });
      names = shortPropertyNames(program, entries, wasmExports());
    },
    load(id) {
      const file = program.getSourceFile(relative('build/js', id).replace(/\.js$/, '.ts'));
      if (!file) return null;
      let code;
      const keep = (_, text) => {
        code = text;
      };
      program.emit(file, keep, undefined, false, { after: [renaming(names.get(file))] });
      return code;
    },
  };
}

const PURE = '/* @__PURE__ */';

const initialisersOf = (tree) => tree.body.flatMap(({ declarations = [] }) => declarations.map(({ init }) => init));

/** Keeps the annotations by which a user's bundler knows that a top-level value may go, which esbuild would not. */
function withoutWhiteSpace(code, parse) {
  const arePure = initialisersOf(parse(code)).map((init) => init && code.endsWith(`${PURE} `, init.start));
  // Node prints the whole line that threw an uncaught error.
  const tight = transformSync(code, { minifyWhitespace: true, lineLimit: 400 }).code;
  const cuts = initialisersOf(parse(tight)).flatMap((init, i) => (arePure[i] ? init.start : []));
  return [0, ...cuts].map((start, i) => tight.slice(start, cuts[i])).join(PURE);
}

const WASM = /^var \w+ = '\S{10000,}';$/gm;

/** Writes a module's functions as arrows, which are shorter, and hoists them as declarations would be. */
function withArrows(code, parse) {
  const [first, rest] = [[], []];
  let at = 0;
  for (const statement of parse(code).body) {
    const { type, generator, async, id, body } = statement.declaration ?? statement;
    const start = code.slice(statement.start, id?.start).replace('function', 'const');
    if (type === 'FunctionDeclaration' && !generator && !async)
      first.push(`${start}${id.name} = ${code.slice(id.end, body.start)}=> ${code.slice(body.start, body.end)};`);
    else rest.push(code.slice(at, statement.end));
    at = statement.end;
  }
  return [...first, ...rest].join('\n');
}

/** A compressor would have to learn the code afresh after the wasm's text. */
const withWasmLast = (code) => [code.replace(WASM, ''), ...(code.match(WASM) ?? [])].join('\n');

/** Terser folds more than esbuild does. What is turned off here makes the code shorter, but its download larger. */
const FOLDING = {
  module: true,
  ecma: 2020,
  mangle: false,
  compress: {
    passes: 2,
    keep_fargs: false,
    global_defs: { '@Number.POSITIVE_INFINITY': '1/0', '@Number.NEGATIVE_INFINITY': '-1/0' },
    inline: false,
    reduce_funcs: false,
    if_return: false,
    sequences: false,
    comparisons: false,
    lhs_constants: false,
  },
  format: { preserve_annotations: true },
};

export const minify = {
  name: 'minify',
  transform(code) {
    return withArrows(code, this.parse);
  },
  async renderChunk(code) {
    const banner = code.slice(0, code.indexOf('\n'));
    const options = { minifyIdentifiers: true, minifySyntax: true, format: 'esm', target: 'es2022' };
    const folded = await compress(withWasmLast(code), FOLDING);
    return `${banner}\n${withoutWhiteSpace(transformSync(folded.code, options).code, this.parse)}`;
  },
};
