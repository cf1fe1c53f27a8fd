import { stageOfFile } from '../glsl/stage';
import type { FileDiagnostic } from '../text/frame';
import type { CheckOptions, StageName } from '../text/source-options';
import { Includes } from './includes';
import { hasEntryPoint, stageOfCode, stageOfName, withoutComments } from './kinds';
import type { Opening, Shader } from './model';
import { linesOfPiece, type Piece, textOfLines } from './pieces/assemble';
import { ANY_HOST, type Host, hasVersion } from './pieces/host';
import { adviceFor, advised, hostFor } from './pieces/presets';
import { glslPiece, wgslPiece } from './pieces/shader';
import { preprocessed } from './preprocess';
import { type Traced, tracedOf } from './traced';
import { isWesl, weslShader } from './wesl/shader';
import { binaryShader, wholeShader } from './whole';

/** `name` is that of its file in messages. */
export const openSource = async (name: string, source: string | Uint8Array, opening: Opening): Promise<Shader> =>
  typeof source === 'string'
    ? openText(tracedOf({ name, text: source }), opening)
    : binaryShader(source, opening.options);

export async function openText(written: Traced, opening: Opening): Promise<Shader> {
  const { path, settings, options, files } = opening;
  const text = await preprocessed(written, path, options.from, settings, files);
  const includes = new Includes(settings, files);
  const host = await hostFor(path, options.from, settings);
  if (options.from === 'glsl') return openGlsl(includes.standardised(text), includes, host, opening);
  const found: FileDiagnostic[] = [];
  const own = includes.expandWgsl(text, path, found);
  if (host) return wgslPiece(own, host.preludes(own.text, 'fragment')[0], options, found);
  return found.length === 0 && isWesl(own.text) ? weslShader(own, opening) : wholeShader(own, options, found);
}

function openGlsl(text: Traced, includes: Includes, named: Host | undefined, opening: Opening): Shader {
  const { path, settings, options, files, isLiteral, likelyMacros } = opening;
  const found = settings.warnDuplicatedImports && !settings.removeDuplicatedImports ? includes.repeats(text, path) : [];
  const code = withoutComments(text.text);
  const hasMain = () =>
    hasEntryPoint(code, 'glsl') ||
    includes.allIn(code, path).some((name) => hasEntryPoint(files.text(name).text, 'glsl'));
  const namedStage = () => (isLiteral || !hasMain() ? undefined : stageOfName(path));
  const stage = options.stage ?? stageOfFile(path) ?? namedStage() ?? settings.stage;

  // A shader with its own version is whole, but for a prelude of the project's or a chunk.
  const needsHost = !hasVersion(code) || settings.prelude !== undefined || /#\s*include\s*</.test(code);
  const isLoose = isLiteral ? !hasVersion(code) || !hasMain() : !stage && !hasMain();
  const host = (needsHost ? named : undefined) ?? (isLoose ? ANY_HOST : undefined);
  const likely = stage ?? host?.stage ?? (host || isLiteral ? stageOfCode(code) : undefined);
  const stages: StageName[] = likely ? [likely] : ['fragment', 'vertex'];
  const piece = { path, text, host: host ?? NO_HOST, includes, likelyMacros };
  const shader = host
    ? glslPiece(piece, stages, options, found)
    : wholeGlsl(piece, { ...options, stage: isLiteral ? stages[0] : stage }, found);
  return withAdvice(shader, code, named !== undefined);
}

const NO_HOST: Host = { preludes: () => [''] };

function wholeGlsl(piece: Piece, options: CheckOptions, found: FileDiagnostic[]): Shader {
  const { path, text, includes } = piece;
  const inlined = () => (text.text.includes('include') ? textOfLines(piece, linesOfPiece(piece, text, false)) : text);
  return {
    ...wholeShader(text, { ...options, include: includes.resolver(path, options.fileName) }, found),
    draft: () => ({ text: inlined(), options }),
  };
}

function withAdvice(shader: Shader, code: string, hasHost: boolean): Shader {
  const advise = (diagnostics: FileDiagnostic[]) => advised(diagnostics, adviceFor(diagnostics, code, hasHost));
  return { ...shader, check: () => advise(shader.check()), whole: () => ({ ...shader.whole(), advise }) };
}
