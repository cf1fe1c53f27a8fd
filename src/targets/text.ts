// What the targets that are text share.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Given, Setting } from '../../assembly/shared/settings';
import type { Core } from '../core/binding';
import type { Module } from '../ir/module';
import { Inexpressible } from '../legalize/rewriter';
import { MAX_WRITTEN_DEPTH } from '../limits';
import type { CompileOptions } from '../options';
import { sourceMapFrom } from '../text/source-map';
import type { Unit } from '../unit';
import { fileNameOf, type Written } from '.';

export interface Text extends Written {
  code: string;
}

/** Runs the text writer that the core exports under this name. See assembly/text/index.ts. */
export function writeText(core: Core, writer: string, { source }: Unit, options: CompileOptions): Text {
  core.configure(Setting.Minify, options.minify === true);
  core.configure(Setting.Mangle, options.mangle);
  core.configure(Setting.SourceMap, options.sourceMap);
  for (const name of namesToKeep(core, options)) if (name) core.give(Given.Kept, name, 1);
  const code = core.textOf(core.call(writer));
  if (!options.sourceMap) return { code };
  const rows = core.wordsOf(core.call('mappings')).slice();
  return {
    code,
    map: sourceMapFrom(code, rows, (name) => core.spelling(name), { source, fileName: fileNameOf(options) }),
  };
}

/** The names that `keepNames` lists, and the module's names that its patterns match. */
function namesToKeep(core: Core, { keepNames = [] }: CompileOptions): string[] {
  const names = keepNames.some((each) => typeof each !== 'string') ? core.names() : [];
  // Unlike `test`, `search` starts afresh each time, whatever the pattern's flags.
  return keepNames.flatMap((each) =>
    typeof each === 'string' ? each : names.filter((name) => name.search(each) >= 0),
  );
}

export function writeOptionsOf({ source }: Unit, options: CompileOptions) {
  const sourceMap = options.sourceMap ? { source, fileName: fileNameOf(options) } : undefined;
  return { ...options, minify: options.minify === true, sourceMap, source };
}

/** The text writers recurse. Only a chain of `else if` that could not be flattened comes near the limit. */
export function refuseDeepNesting(module: Module): void {
  for (let node = 1, depth = 0; node <= module.nodeCount; node++) {
    const op = module.op(node);
    depth += Number(has(op, Trait.Opens)) - Number(op === Op.End);
    if (depth > MAX_WRITTEN_DEPTH)
      throw new Inexpressible(module.span(node), `the output would nest over ${MAX_WRITTEN_DEPTH} deep`);
  }
}
