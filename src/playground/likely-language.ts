// Which language a text is in, by its look.
import type { CheckOptions } from '../entries';
import type { Language } from './state';

const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const WGSL = /\bfn\s+\w+\s*\(|@\s*(?:group|vertex|fragment|compute)\b|\bvar\s*</;
const GLSL = /^\s*#\s*version\b|\bvoid\s+\w+\s*\(|\bprecision\s+(?:low|medium|high)p\b/m;

const STAGE_SIGNS: [Language, RegExp][] = [
  ['compute', /\blocal_size_[xyz]/],
  ['vertex', /\b(?:gl_Position|gl_PointSize|gl_Vertex\w+|attribute)\b/],
  ['fragment', /\b(?:gl_Frag\w+|gl_PointCoord|gl_FrontFacing|discard)\b/],
];

/** It stays `current` unless the text says otherwise. */
export function likelyLanguage(text: string, current: Language): Language {
  const code = text.replace(COMMENTS, ' ');
  const [isWgsl, isGlsl] = [WGSL.test(code), GLSL.test(code)];
  if (isWgsl === isGlsl) return current;
  if (isWgsl) return 'wgsl';
  // A whole vertex or compute shader has one of the signs, and a fragment shader need not.
  const stage = STAGE_SIGNS.find(([, sign]) => sign.test(code))?.[0];
  return stage ?? (current === 'wgsl' || /\bvoid\s+main\b/.test(code) ? 'fragment' : current);
}

export const readingOf = (language: Language): CheckOptions =>
  language === 'wgsl' || language === 'spirv' ? { from: language } : { from: 'glsl', stage: language };
