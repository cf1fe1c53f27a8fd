import type { Module } from '../../ir/module';
import { spanEnd, spanStart } from '../../ir/node';
import { ShaderError } from '../../text/diagnostic';
import { Lines } from '../../text/lines';
import { Namer, namesToKeep } from '../../text/names';
import { Output } from '../../text/output';
import { recycleVariables } from '../../text/recycle';
import { type SourceMap, sourceMapOf } from '../../text/source-map';
import type { WriteOptions } from '../../text/write-options';
import { KEYWORDS, RESERVED_WORDS } from '../words';
import { ModuleWriter } from './declarations';

export type { SourceFile, SourceMap } from '../../text/source-map';
export { passesBarredBy } from './hiding';
export { stripWgsl } from './strip';

let takenWords: Set<string> | undefined;

function isLegal(name: string): boolean {
  takenWords ??= new Set([...KEYWORDS, ...RESERVED_WORDS, '_']);
  return !takenWords.has(name) && !name.startsWith('__');
}

/** Writes a module that is out of SSA: see "What text writers get" in docs/ir.md. */
export function writeWgsl(module: Module, options: WriteOptions = {}): { code: string; map?: SourceMap } {
  const { minify = false, keepNames, dropUnusedBindings = false, sourceMap } = options;
  const out = new Output(minify, sourceMap !== undefined);
  const writer = new ModuleWriter(module, out, dropUnusedBindings);
  writer.write();
  refuseHiddenBuiltins(module, writer, out, options.source ?? sourceMap?.source ?? '');

  const keep = namesToKeep(out, keepNames);
  const recyclable = writer.statements.declarations.filter(({ identifier }) => !keep.has(identifier.hint));
  if (minify) recycleVariables(out, recyclable, 'var ');
  const namer = new Namer(out, { isLegal, keep });
  for (const members of writer.members) namer.nameMembers(members);
  namer.nameGlobals(writer.globals);
  namer.nameLocals();

  const code = out.finish();
  return sourceMap ? { code, map: sourceMapOf(out, module, sourceMap) } : { code };
}

function refuseHiddenBuiltins(module: Module, writer: ModuleWriter, out: Output, source: string): void {
  const node = writer.interface.find((declaration) => out.predeclared.has(module.name(declaration)));
  if (!node) return;
  const span = new Lines(source).span(spanStart(module.span(node)), spanEnd(module.span(node)));
  const message = `'${module.name(node)}' hides a predeclared name that the compiled shader needs`;
  throw new ShaderError([{ severity: 'error', code: 'hidden-builtin', message, span, help: 'rename it' }]);
}
