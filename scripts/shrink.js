// Rollup plugins that make an entry of the library small, and quick to import.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';

/** The object of an enum as `tsc` writes it, which a bundler must keep because filling it looks like an effect. */
const ENUM = /var (\w+);\n\(function \(\1\) \{\n(.*?)\}\)\(\1 \|\| \(\1 = \{\}\)\);/gs;

/** Lets the objects of enums go where nothing reads them. */
export const dropUnusedEnums = {
  name: 'drop-unused-enums',
  transform: (code) => code.replace(ENUM, 'var $1 = /* @__PURE__ */ (($1) => {\n$2return $1;\n})({});'),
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

/** The name in a member's declaration. */
const MEMBER = /(?<=^ +(?:(?:readonly|get|set|var|function) )?)[\w$]+(?=\??[(<:])/gm;

const wordsOf = (text) => text.match(/[\w$]+/g) ?? [];
const withoutComments = (types) => types.replace(/\/\*.*?\*\//gs, '');

/** Every name that code outside the bundle gives a meaning: the language's, and the exports of the wasm modules. */
function foreignNames() {
  const lib = dirname(createRequire(import.meta.url).resolve('typescript'));
  const types = readdirSync(lib).filter((file) => /^lib\.(es|webworker\.d)/.test(file));
  const modules = readdirSync('build').filter((file) => file.endsWith('.wasm'));
  return [
    ...types.flatMap((file) => readFileSync(join(lib, file), 'utf8').match(MEMBER) ?? []),
    ...modules.flatMap((file) =>
      WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(join('build', file)))).map(({ name }) => name),
    ),
  ];
}

function* nodesOf(tree) {
  for (const pending = [tree]; pending.length > 0; ) {
    const node = pending.pop();
    yield node;
    for (const child of Object.values(node)) if (child && typeof child === 'object') pending.push(child);
  }
}

/** The members of classes, less any name that is also a string or a key of an object literal, so may be looked up. */
function classMembersOf(tree) {
  const members = new Set();
  const spelled = [];
  for (const node of nodesOf(tree)) {
    if (node.type === 'MethodDefinition' && !node.computed) members.add(node.key.name);
    if (node.type === 'AssignmentExpression' && node.left.object?.type === 'ThisExpression' && !node.left.computed)
      members.add(node.left.property.name);
    if (node.type === 'Literal') spelled.push(node.value);
    if (node.type === 'ObjectExpression') spelled.push(...node.properties.map(({ key }) => key?.name));
  }
  return [members, spelled];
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

/** Minifies, and shortens the members of classes that no one outside can see. `types` is the entry's `.d.ts` file. */
export const minify = (types) => ({
  name: 'minify',
  renderChunk(code) {
    const [members, spelled] = classMembersOf(this.parse(code));
    const publicNames = wordsOf(withoutComments(readFileSync(types, 'utf8')));
    for (const name of [...spelled, ...publicNames, ...foreignNames()]) members.delete(name);
    const mangleProps = new RegExp(`^(${[...members].join('|')})$`);
    const banner = code.slice(0, code.indexOf('\n'));
    const options = { minifyIdentifiers: true, minifySyntax: true, format: 'esm', target: 'es2022', mangleProps };
    return `${banner}\n${withoutWhiteSpace(transformSync(code, options).code, this.parse)}`;
  },
});
