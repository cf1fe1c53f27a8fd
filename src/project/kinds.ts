// What a file's name, or a shader's text, says that it is.
import { basename } from 'node:path';
import type { Language } from '../driver/options';
import { stageOfFile } from '../glsl/stage';
import type { StageName } from '../text/source-options';

/** The language that a file's extension stands for. WESL becomes WGSL. */
export function languageOfFile(path: string): Language | undefined {
  if (/\.w[ge]sl$/i.test(path)) return 'wgsl';
  if (/\.spv$/i.test(path)) return 'spirv';
  return /\.glsl$/i.test(path) || stageOfFile(path) ? 'glsl' : undefined;
}

export const isScript = (path: string): boolean => /(?<!\.d)\.[cm]?[jt]sx?$/i.test(path);

export const isPage = (path: string): boolean => /\.(?:html?|vue|svelte)$/i.test(path);

const STAGE_WORDS: [StageName, RegExp][] = [
  ['vertex', /^(vertex|vert|vs|vsh)(shader)?$/],
  ['fragment', /^(fragment|frag|fs|fsh)(shader)?$/],
  ['compute', /^(compute|comp)(shader)?$/],
];

/** The stage that the last such word in a name stands for, as in `vertex.glsl`, `sky_frag` or `vertexShader`. */
export function stageOfName(name: string): StageName | undefined {
  const words = basename(name).split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/);
  return words.flatMap((word) => STAGE_WORDS.find(([, pattern]) => pattern.test(word.toLowerCase()))?.[0] ?? []).at(-1);
}

/** One opening of a shader asks for the same text several times. */
let last = { text: '', code: '' };

/** With spaces in place of the comments, so that the offsets hold. WGSL's nested comments end early. */
export function withoutComments(text: string): string {
  if (text === last.text || text === last.code) return last.code;
  last = { text, code: text.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (comment) => comment.replace(/./g, ' ')) };
  return last.code;
}

/** The stage that a GLSL text names, or whose own variables it uses. */
export function stageOfCode(text: string): StageName | undefined {
  const code = withoutComments(text);
  const named = /#\s*pragma\s+shader_stage\s*\(\s*(vertex|fragment|compute)\b/.exec(code)?.[1];
  if (named) return named as StageName;
  if (/\b(gl_Position|gl_PointSize|gl_VertexID|gl_VertexIndex|attribute)\b/.test(code)) return 'vertex';
  if (/\b(gl_Frag\w+|gl_PointCoord|gl_FrontFacing|discard)\b/.test(code)) return 'fragment';
  return /\blocal_size_[xyz]/.test(code) ? 'compute' : undefined;
}

export const hasEntryPoint = (text: string, language: Language): boolean =>
  (language === 'glsl' ? /\bvoid\s+main\s*\(/ : /@\s*(?:vertex|fragment|compute)\b/).test(withoutComments(text));

/** The words in a text that could be names. */
export const wordsIn = (code: string): string[] => code.match(/(?<![\w.])[A-Za-z_]\w*|(?<=\.)[A-Za-z_]\w*/g) ?? [];
