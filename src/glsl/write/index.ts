import { Stage } from '../../../assembly/shared/attributes';
import type { Module } from '../../ir/module';
import { prepareForGlsl, type RewriteOptions } from '../../legalize/glsl-output';
import { Inexpressible } from '../../legalize/rewriter';
import { Namer, namesToKeep } from '../../text/names';
import { Output } from '../../text/output';
import { recycleVariables } from '../../text/recycle';
import { type SourceMap, sourceMapOf } from '../../text/source-map';
import type { WriteOptions } from '../../text/write-options';
import type { Dialect } from '../dialect';
import { ModuleWriter } from './declarations';
import { isFreeName, isLegalName } from './names';

export { isFreeName } from './names';
export { stripGlsl } from './strip';

/**
 * Writes a module that is out of SSA, and whose one entry point has its inputs and outputs as globals.
 * Throws `Inexpressible` for what GLSL ES lacks.
 */
export function writeGlsl(
  optimized: Module,
  dialect: Dialect,
  options: WriteOptions & RewriteOptions = {},
): { code: string; map?: SourceMap } {
  const { minify = false, keepNames, dropUnusedBindings = false, sourceMap } = options;
  if (dialect.stage === Stage.Compute) throw new Inexpressible(0, 'GLSL ES 3.00 has no compute shaders');
  const target = { isEs100: dialect.version === 100, isVertex: dialect.stage === Stage.Vertex };
  const module = prepareForGlsl(optimized, target, options);
  const out = new Output(minify, sourceMap !== undefined);
  const writer = new ModuleWriter(module, out, target);
  writer.write(dialect, dropUnusedBindings);

  const { statements, globals } = writer;
  for (const [identifier, span] of globals.published) {
    const { name } = identifier;
    if (!isLegalName(name, target.isEs100) || (out.predeclared.has(name) && globals.identifiers.includes(identifier))) {
      throw new Inexpressible(span, `GLSL ES needs the name '${name}' for itself`, 'rename it');
    }
  }
  const keep = namesToKeep(out, keepNames);
  if (minify) {
    recycleVariables(
      out,
      statements.declarations.filter(({ identifier }) => !keep.has(identifier.hint)),
    );
    statements.punctuation.tighten();
  }
  const namer = new Namer(out, { isLegal: isFreeName, keep });
  for (const struct of writer.expressions.types.structs) {
    if (struct && !struct.members[0]?.name) namer.nameMembers(struct.members);
  }
  namer.nameGlobals(globals.identifiers);
  namer.nameLocals();

  const code = out.finish();
  return sourceMap ? { code, map: sourceMapOf(out, module, sourceMap) } : { code };
}
