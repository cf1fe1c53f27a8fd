import type { Module } from '../../ir/module';
import { packSpan, spanEnd, spanStart } from '../../ir/node';
import { ShaderError } from '../../text/diagnostic';
import { Lines } from '../../text/lines';
import { Namer, namesToKeep } from '../../text/names';
import { type Identifier, Output } from '../../text/output';
import { recycleVariables } from '../../text/recycle';
import { type SourceMap, sourceMapOf } from '../../text/source-map';
import type { WriteOptions } from '../../text/write-options';
import type { Library, LibraryItem } from '../library';
import { KEYWORDS, RESERVED_WORDS } from '../words';
import { ModuleWriter } from './declarations';
import { lookedUpIdentifiers } from './host-names';
import { respellForHosts } from './host-parsers';
import { LibraryWriter } from './library';

export type { SourceFile, SourceMap } from '../../text/source-map';
export { passesBarredBy } from './hiding';
export { stripWgsl } from './strip';

let takenWords: Set<string> | undefined;

function isLegal(name: string): boolean {
  takenWords ??= new Set([...KEYWORDS, ...RESERVED_WORDS, '_']);
  return !takenWords.has(name) && !name.startsWith('__');
}

export interface WgslWriteOptions extends WriteOptions {
  /** Of a source that has no entry point. */
  library?: Library;
  /** Whether the source is in another language, whose names WGSL may have a use of its own for. */
  isTranslation?: boolean;
}

/** Writes a module that is out of SSA: see "What text writers get" in docs/ir.md. */
export function writeWgsl(module: Module, options: WgslWriteOptions = {}): { code: string; map?: SourceMap } {
  const { minify, mangle, keepNames, library, sourceMap, source = sourceMap?.source ?? '' } = options;
  const writer = library ? writeLibrary(module, options, source, library) : writeProgram(module, options);
  const { out } = writer;
  const lookedUp = minify && mangle ? [] : lookedUpIdentifiers(writer.expressions);
  const keep = namesToKeep(out, keepNames);
  const recyclable = writer.statements.declarations.filter(({ identifier }) => !keep.has(identifier.hint));
  if (minify) recycleVariables(out, recyclable, 'var ');
  const namer = new Namer(out, { isLegal, keep, lookedUp });
  for (const members of writer.members) namer.nameMembers(members);
  namer.nameGlobals(writer.globals);
  namer.nameLocals();
  refuseHiddenBuiltins(module, writer, minify && !options.isTranslation ? lookedUp : [], source);

  respellForHosts(out);
  const code = out.finish();
  return sourceMap ? { code, map: sourceMapOf(out, module, sourceMap) } : { code };
}

const outputFor = ({ minify = false, sourceMap }: WriteOptions): Output => new Output(minify, sourceMap !== undefined);

function writeProgram(module: Module, options: WriteOptions): ModuleWriter {
  const writer = new ModuleWriter(module, outputFor(options), options.dropUnusedBindings ?? false);
  writer.write();
  return writer;
}

function writeLibrary(module: Module, options: WriteOptions, source: string, library: Library): ModuleWriter {
  const attempt = (asWritten: readonly LibraryItem[]): LibraryWriter => {
    const writer = new LibraryWriter(module, outputFor(options), source, library, new Set(asWritten));
    writer.write();
    return writer;
  };
  const writer = attempt([]);
  return writer.unfaithful.length > 0 ? attempt(writer.unfaithful) : writer;
}

/** Once all is named. What is looked up has lost its name only if it would hide something. */
function refuseHiddenBuiltins(module: Module, writer: ModuleWriter, lookedUp: Identifier[], source: string): void {
  const published = writer.interface.find((declaration) => writer.out.predeclared.has(module.name(declaration)));
  const hiding = published ? module.name(published) : lookedUp.find(({ hint, name }) => name !== hint)?.hint;
  if (!hiding) return;
  // The IR has no place for a struct, so this one is found in the text.
  const found = source.search(new RegExp(`\\b${hiding}\\s*[{:]`));
  const place = published ? module.span(published) : found < 0 ? 0 : packSpan(found, found + hiding.length);
  const span = new Lines(source).span(spanStart(place), spanEnd(place));
  const message = `'${hiding}' hides a predeclared name that the compiled shader needs`;
  const help = published ? 'rename it' : 'rename it, or set mangle';
  throw new ShaderError([{ severity: 'error', code: 'hidden-builtin', message, span, help }]);
}
