// A piece is checked with what its host adds, and written without it.
import { type CheckOptions, type CompileOptions, type Reflection, reflect, ShaderError } from '../../entries';
import { stripLines } from '../../glsl/strip';
import type { FileDiagnostic } from '../../text/frame';
import { Lines } from '../../text/lines';
import type { StageName } from '../../text/source-options';
import { stripWgsl } from '../../wgsl/strip';
import { isError } from '../diagnostics';
import { hasEntryPoint, wordsIn } from '../kinds';
import { minifyGlslPiece } from '../minify/glsl';
import { minifyWgslPiece } from '../minify/wgsl';
import type { Shader } from '../model';
import { joined, type Mark, sourceMapOf, standingFor, type Traced } from '../traced';
import { wholeShader } from '../whole';
import { linesOfPiece, type Piece, textOfLines, withPrelude } from './assemble';
import { type Completion, completePiece } from './check';

const keeperOf =
  ({ keepNames = [] }: CompileOptions, more: string[] = []) =>
  (name: string): boolean =>
    more.includes(name) ||
    keepNames.some((each) => (typeof each === 'string' ? each === name : name.search(each) >= 0));

/** The text of the parts, each of which is mapped to where it starts. */
function outputOf(parts: Traced[], { sourceMap }: CompileOptions) {
  if (parts.length === 0) return { code: '' };
  const traced = joined(parts);
  if (!sourceMap) return { code: traced.text };
  const lines = new Lines(traced.text);
  const marks = Array.from({ length: lines.span(traced.text.length, 0).line }, (): Mark[] => []);
  let offset = 0;
  for (const { text } of parts) {
    const at = offset + text.search(/\S/);
    if (at >= offset) marks[lines.span(at, at).line - 1].push([lines.span(at, at).column - 1, at]);
    offset += text.length;
  }
  return { code: traced.text, map: sourceMapOf(marks, traced) };
}

function reflectionOrNone(source: string, options: CheckOptions): Reflection | undefined {
  try {
    return reflect(source, options);
  } catch (error) {
    if (error instanceof ShaderError) return undefined;
    throw error;
  }
}

export function glslPiece(piece: Piece, stages: StageName[], options: CheckOptions, found: FileDiagnostic[]): Shader {
  let known: Completion | undefined;
  const completion = () => {
    known ??= completePiece(piece, stages, options);
    return known;
  };
  const ownLines = () => linesOfPiece(piece, piece.text, false, options.defines);
  const hostLines = () => completion().lines.filter((line) => line.placeAt(0).file.isHosts);

  function write(settings: CompileOptions) {
    const lines = ownLines();
    if (!settings.minify) return outputOf(lines, settings);
    const { lacksChunk, diagnostics } = completion();
    const isKept = keeperOf(settings, piece.host.namesRead?.(lines.map(({ code }) => code).join('\n')));
    const isUnderstood = settings.minify === true && !lacksChunk && !diagnostics.some(isError);
    const texts = isUnderstood ? minifyGlslPiece(lines, { hostLines: hostLines(), isKept }) : stripLines(lines);
    return outputOf(
      lines.map(({ text, placeAt }, i) => standingFor(texts[i], placeAt(Math.max(0, text.search(/\S/))))),
      settings,
    );
  }

  function describe() {
    const { whole, stage, macros, guessed, lacksChunk } = completion();
    const all = lacksChunk ? undefined : reflectionOrNone(whole.text, { ...options, stage, defines: macros });
    const hosts = new Set(hostLines().flatMap(({ code }) => (/^uniform\b/.test(code) ? wordsIn(code) : [])));
    const own = <Resource extends { name: string }>(list: Resource[]) => list.filter(({ name }) => !hosts.has(name));
    return (
      all && {
        reflection: { ...all, uniforms: own(all.uniforms), textures: own(all.textures) },
        isExact: guessed.length === 0,
      }
    );
  }

  return {
    text: () => outputOf(ownLines(), {}).code,
    check: () => [...found, ...completion().diagnostics],
    whole() {
      const { whole: traced, stage } = completion();
      // A library is checked as one stage or another, but translated as none.
      const forWgsl = ({ flipY = piece.host.flipY }: CompileOptions) =>
        hasEntryPoint(traced.text, 'glsl') ? { flipY } : { stage: options.stage };
      return { source: traced.text, traced, options: { ...options, stage }, forWgsl, warnings: found };
    },
    draft() {
      const { lines, stage, macros } = completion();
      return { text: textOfLines(piece, lines), options: { ...options, stage, defines: macros } };
    },
    piece: { write, describe },
  };
}

/** `own` has its includes already. */
export function wgslPiece(own: Traced, prelude: string, options: CheckOptions, found: FileDiagnostic[]): Shader {
  const all = wholeShader(withPrelude(own, prelude), options, found);
  function write(settings: CompileOptions) {
    const isUnderstood = settings.minify === true && !all.check().some(isError);
    const minified = () =>
      isUnderstood ? minifyWgslPiece(own.text, prelude, keeperOf(settings)) : stripWgsl(own.text);
    return outputOf([settings.minify ? standingFor(minified(), own.placeAt(0)) : own], settings);
  }
  function describe() {
    const reflection = reflectionOrNone(all.text(), options);
    return reflection && { reflection, isExact: true };
  }
  return { ...all, text: () => own.text, piece: { write, describe } };
}
