import { Given, Setting } from '../../../assembly/shared/settings';
import type { Core } from '../../core/binding';
import { sourceMapFrom } from '../../text/source-map';
import type { CompileOptions } from '../options';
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
