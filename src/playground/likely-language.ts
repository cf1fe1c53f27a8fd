// Which language a text is in, by its look.
import type { CheckOptions } from '../entries';
import { stageOfFile } from '../glsl/stage';
import { hasEntryPoint, languageOfFile, stageOfCode, stageOfName, withoutComments } from '../project/kinds';
import type { Language } from './state';

const WGSL = /\bfn\s+\w+\s*\(|@\s*(?:group|vertex|fragment|compute)\b|\bvar\s*</;
const GLSL = /#\s*version\b|\bvoid\s+\w+\s*\(|\bprecision\s+(?:low|medium|high)p\b/;

/** It stays `current` unless the text says otherwise. `usualStage` is for GLSL that has no sign of its own. */
export function likelyLanguage(text: string, current: Language, usualStage: Language = 'fragment'): Language {
  const code = withoutComments(text);
  const [isWgsl, isGlsl] = [WGSL.test(code), GLSL.test(code)];
  if (isWgsl === isGlsl) return current;
  if (isWgsl) return 'wgsl';
  // A whole vertex or compute shader seldom lacks a sign, and a fragment shader often does.
  return stageOfCode(code) ?? (current === 'wgsl' || hasEntryPoint(code, 'glsl') ? usualStage : current);
}

export function likelyLanguageOfFile(name: string, text: string): Language {
  const stage = stageOfName(name) ?? 'fragment';
  return stageOfFile(name) ?? likelyLanguage(text, languageOfFile(name) === 'glsl' ? stage : 'wgsl', stage);
}

export const readingOf = (language: Language): CheckOptions =>
  language === 'wgsl' || language === 'spirv' ? { from: language } : { from: 'glsl', stage: language };
