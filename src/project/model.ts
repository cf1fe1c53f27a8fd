// A shader of a project, whatever its kind.

import type { Language } from '../driver/options';
import type { CheckOptions, CompileOptions, Reflection, Source, SourceMap } from '../entries';
import type { FileDiagnostic } from '../text/frame';
import type { Files } from './files';
import type { Settings } from './settings';
import type { Traced } from './traced';

export interface Opening {
  /** Where its includes and imports start. */
  path: string;
  settings: Settings;
  /** `stage` overrules the file's name, which overrules the settings. */
  options: CheckOptions & { from: Language };
  files: Files;
  /** It stands in a script or a page, whose code may put anything before it. */
  isLiteral?: boolean;
  /** The macros that its script gives it. */
  likelyMacros?: CheckOptions['defines'];
}

/** All of a shader, as the library takes it. */
export interface Whole {
  source: Source;
  /** Absent for SPIR-V. */
  traced?: Traced;
  options: CheckOptions;
  /** What to change of the options, for a translation to WGSL. */
  forWgsl?(given: CompileOptions): CompileOptions;
  /** Adds to errors what setting may be missing. */
  advise?(diagnostics: FileDiagnostic[]): FileDiagnostic[];
  /** From putting it together. */
  warnings: FileDiagnostic[];
}

/** A shader as an editor reads it, whatever its errors. */
export interface Draft {
  /** With its prelude and its includes in it. */
  text: Traced;
  options: CheckOptions;
  /** Present for WESL, whose `text` is only its own module. */
  modules?: ModuleFinder;
}

export interface ModuleFinder {
  /** The path of the shader's own module. */
  main: string;
  /** The module that is to declare the item at a path, which the module `from` has written. */
  holderOf(path: string[], from: string): { path: string; text: Traced } | undefined;
}

export interface Output {
  code: string | Uint32Array;
  map?: SourceMap;
  warnings: FileDiagnostic[];
  /** A piece has none if it depends on values that only its host knows. */
  readonly reflection?: Reflection;
}

export interface Shader {
  /** Its text with the files that it includes, where they can be found. A piece has no prelude here. */
  text(): string;
  check(): FileDiagnostic[];
  /** Throws `ShaderError` if its parts cannot be put together. */
  whole(): Whole;
  /** Absent for SPIR-V. */
  draft?(): Draft;
  /** Present if its host completes it at run time. */
  piece?: PieceWriter;
  /** Present for WESL: the text of each module that it may import, by its path, its own first. */
  modules?(): Record<string, string>;
}

export interface PieceWriter {
  /** The piece in its own language, and still a piece. It does not throw for the errors that `check` gives. */
  write(options: CompileOptions): Pick<Output, 'code' | 'map'>;
  /** The interface of the whole, less what the host declares. `isExact` is false if a macro's value was made up. */
  describe(): { reflection: Reflection; isExact: boolean } | undefined;
}
