// How each input is to be read: the project's settings for it, overruled by the flags.
import type { Language } from '../driver/options';
import type { CompileOptions, Source } from '../entries';
import { stageOfFile } from '../glsl/stage';
import { type FileSettings, Project } from '../project/config';
import { Files } from '../project/files';
import { Includes } from '../project/includes';
import { hasEntryPoint, isPage, isScript, languageOfFile, stageOfName, withoutComments } from '../project/kinds';
import { LITERAL_HINT, literalsIn } from '../project/literals/find';
import type { Shader } from '../project/model';
import { openSource } from '../project/open';
import { optionsIn, overruled, type Settings, type Variant } from '../project/settings';
import type { Call } from './arguments';
import { stageNamed } from './flag-values';
import { isAnalysing } from './flags';
import { CallError } from './status';

export const languageOf = ({ path }: { path: string }, { options, build }: Call): Language =>
  options.from ?? languageOfFile(path) ?? (options.stage || build ? 'glsl' : 'wgsl');

/** Only `check` looks inside scripts and pages. */
export const mayHoldLiterals = (path: string, { command }: Call): boolean =>
  command === 'check' && (isScript(path) || isPage(path));

async function hasLiterals(path: string): Promise<boolean> {
  const file = new Files().text(path);
  return LITERAL_HINT.test(file.text) && (await literalsIn(file)).length > 0;
}

/** A `.glsl` file that nothing gives a stage or a host is there to be included. */
function isGlslShader(path: string, { stage, prelude, preset = 'none' }: Settings): boolean {
  if (stageOfFile(path) || stage || prelude !== undefined) return true;
  if (!stageOfName(path) && preset === 'none') return false;
  const { text } = new Files().text(path);
  return hasEntryPoint(text, 'glsl') || (preset === 'shadertoy' && /\bmainImage\b/.test(text));
}

/** glslc's `#pragma shader_stage`, which overrules the name of the file. */
function stageOfPragma(name: string, source: Source): CompileOptions['stage'] {
  if (typeof source !== 'string' || !source.includes('shader_stage')) return undefined;
  const pragmas = withoutComments(source).matchAll(/^[ \t]*#[ \t]*pragma[ \t]+shader_stage[ \t]*\([ \t]*(\w+)/gm);
  const [first, second] = new Set(Array.from(pragmas, ([, stage]) => stage));
  if (second) throw new CallError(`${name} names several stages; choose one with -fshader-stage`);
  if (first && !stageNamed(first)) throw new CallError(`${name} is not a vertex, fragment or compute shader in GLSL`);
  return stageNamed(first);
}

/** The shaders of one run, or of one round of a watch. */
export class Shaders {
  private readonly project: Project;

  constructor(private readonly call: Call) {
    this.project = new Project(call.flags['no-config'] ? false : call.flags.config);
  }

  async settingsFor(path: string, files?: Files) {
    return overruled<FileSettings>(
      await this.project.settingsFor(path, this.call.flags.watch ? files : undefined),
      this.call.settings,
    );
  }

  /** Whether a folder stands for this file. */
  async takes(path: string): Promise<boolean> {
    const { call } = this;
    const language = languageOfFile(path);
    if (language ? (call.options.from ?? language) !== language : !mayHoldLiterals(path, call)) return false;
    const settings = await this.settingsFor(path);
    if (settings.isExcluded) return false;
    try {
      if (!language) return settings.literals !== false && (await hasLiterals(path));
      return language !== 'glsl' || call.options.stage !== undefined || isGlslShader(path, settings);
    } catch {
      // Its own job says why it cannot be read.
      return true;
    }
  }

  /** The files that a text includes, directly or not, under any setting of its macros. */
  async includedBy(path: string, text: string): Promise<string[]> {
    return new Includes(await this.settingsFor(path), new Files()).allIn(text, path);
  }

  /** `fileName` is the input's name in a source map. A variant overrules the config, but not the flags. */
  async open(
    input: { path: string; name: string },
    source: Source,
    fileName: string,
    files: Files,
    variant: Variant = {},
  ): Promise<Opened> {
    const { call } = this;
    const { path, name } = input;
    const settings: Settings = await this.settingsFor(path, files);
    const from = languageOf(input, call);
    const varied = { defines: variant.defines, overrides: variant.overrides };
    const given = [optionsIn(settings, from, call.options.to ?? from), varied, call.options].reduce<CompileOptions>(
      overruled,
      {},
    );
    const { to, defines, overrides, entryPoint } = given;
    // `-o a.vert` asks for a vertex shader.
    const stage =
      given.stage ??
      (from === 'glsl' && (call.build || isAnalysing(call.command)) ? stageOfPragma(name, source) : undefined) ??
      (to === 'glsl' && !stageOfFile(path) ? stageOfFile(call.flags.output) : undefined);
    const options = { from, stage, defines, overrides, entryPoint, fileName };
    const shader = await openSource(name, source as string | Uint8Array, { path, settings, options, files });
    return { shader, options: { ...given, ...options }, variants: settings.variants ?? [] };
  }
}

export interface Opened {
  shader: Shader;
  options: CompileOptions;
  /** Those that the config lists for its file. */
  variants: readonly Variant[];
}
