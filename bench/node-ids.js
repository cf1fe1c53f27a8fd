// What dense node IDs buy. Builds the WGSL checker twice: as it is, and rewritten to keep each of its tables in a `Map`.
import { deepStrictEqual } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import ts from 'typescript';
import { alternate, median, millisecondsOf, printTable, saving, warmUp } from './measure.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const READER = pathOf('../src/wgsl/read/index.ts');
const TABLES = ['types', 'roots', 'details', 'ordinals', 'ops', 'roles', 'phases', 'views', 'marks', 'values'];
const COMPOUNDS = {
  [ts.SyntaxKind.BarEqualsToken]: ts.SyntaxKind.BarToken,
  [ts.SyntaxKind.AmpersandEqualsToken]: ts.SyntaxKind.AmpersandToken,
};

export default async function nodeIds(shaders) {
  const sources = shaders.map(([, source]) => source);
  const readers = [await bundleReader([withMaps()]), await bundleReader([])];
  const [withMap, withArray] = readers.map(({ checkWgsl }) => sources.map((source) => checkWgsl(source)));
  deepStrictEqual(withMap, withArray);

  const sides = readers.map(
    ({ checkWgsl }) =>
      () =>
        millisecondsOf(() => sources.map((source) => checkWgsl(source))),
  );
  await warmUp(sides);
  const [maps, arrays] = await alternate(sides);
  printTable(`Checking ${sources.length} files; the median round`, [
    {
      'Maps, ms': median(maps).toFixed(1),
      'Arrays, ms': median(arrays).toFixed(1),
      'Saved (95% interval)': saving(maps, arrays),
    },
  ]);
}

async function bundleReader(plugins) {
  const options = { entryPoints: [READER], inject: [pathOf('map-column.js')], bundle: true, format: 'esm' };
  const { outputFiles } = await build({ ...options, plugins, write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** An esbuild plugin. */
function withMaps() {
  const program = ts.createProgram([READER], { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.Preserve });
  const types = program.getTypeChecker();
  const setup = ({ onLoad }) =>
    onLoad({ filter: /wgsl[\\/]read[\\/].*\.ts$/ }, ({ path }) => {
      const [file] = ts.transform(program.getSourceFile(path), [(context) => rewriter(context, types)]).transformed;
      return { contents: ts.createPrinter().printFile(file), loader: 'ts' };
    });
  return { name: 'with-maps', setup };
}

/** Which of the checker's tables an expression is, by its own name or by one that it was destructured to. */
function tableOf(expression, types) {
  let symbol = types.getSymbolAtLocation(expression);
  const binding = symbol?.valueDeclaration;
  if (binding && ts.isBindingElement(binding))
    symbol = types.getTypeAtLocation(binding.parent).getProperty((binding.propertyName ?? binding.name).text);
  return symbol?.valueDeclaration?.parent.name?.text === 'Checker' && TABLES.find((name) => name === symbol.name);
}

function rewriter(context, types) {
  const { factory } = context;
  const isRow = (node) => ts.isElementAccessExpression(node) && tableOf(node.expression, types);
  const call = (row, method, ...rest) =>
    factory.createMethodCall(row.expression, method, [visit(row.argumentExpression), ...rest]);

  function visit(node) {
    if (isRow(node)) return call(node, 'get');
    const operator = ts.isBinaryExpression(node) && node.operatorToken.kind;
    if (!ts.isAssignmentOperator(operator)) return ts.visitEachChild(node, visit, context);
    const { left, right } = node;
    if (isRow(left) && operator === ts.SyntaxKind.EqualsToken) return call(left, 'set', visit(right));
    if (isRow(left)) {
      const value = factory.createBinaryExpression(call(left, 'get'), COMPOUNDS[operator], visit(right));
      return call(left, 'set', value);
    }
    const table = tableOf(left, types);
    if (!table) return ts.visitEachChild(node, visit, context);
    const absent = table === 'values' ? [] : [factory.createNumericLiteral(0)];
    return factory.createAssignment(
      left,
      factory.createNewExpression(factory.createIdentifier('MapColumn'), [], absent),
    );
  }
  return visit;
}
