// The library's messages, in the terms of the command line.
import type { CompileOptions, LinkOptions, Source } from '../entries';
import { type FileDiagnostic, formatDiagnostics } from '../text/frame';
import { hintsFor, inTermsOf, respelled, type Term } from '../text/option-terms';
import type { Colors } from './colors';

const isFlag = (option: string, flag: string): Term => ({ hint: `on the command line, ${option} is ${flag}` });

const TERMS = {
  flipY: { ...isFlag('flipY', '--flip-y'), setting: (value) => `--flip-y ${value}` },
  provokingVertex: { setting: (value) => `--provoking-vertex ${value}` },
  remapDepth: { setting: (value) => (value === 'true' ? '--remap-depth' : '--keep-depth') },
  preset: { setting: (value) => `--preset ${value}` },
  minify: { setting: (value) => (value === 'whitespace' ? '--minify-whitespace' : '--minify') },
  singleLevel: isFlag('singleLevel', '--single-level-texture NAME, or --single-level for all'),
  imageFormats: isFlag('imageFormats', '--image-format [NAME=]FORMAT'),
  pushConstants: { setting: (value) => `--push-constants ${value}` },
  baseIndices: { setting: (value) => `--base-indices ${value}` },
  points: { setting: (value) => `--points ${value}` },
  overrides: isFlag('overrides', '--override KEY=VALUE'),
  defines: isFlag('defines', '-D NAME=VALUE, or -U NAME'),
  runtimeMacros: isFlag('runtimeMacros', '--runtime-macros'),
  transformFeedbackVaryings: isFlag('transformFeedbackVaryings', '--transform-feedback'),
  entryPoint: isFlag('entryPoint', '--entry-point'),
  functions: isFlag('functions', '--function NAME'),
  spirvVersion: isFlag('spirvVersion', '--spirv-version'),
  uniformLayout: { ...isFlag('uniformLayout', '--uniform-layout'), setting: (value) => `--uniform-layout ${value}` },
  dropUnusedBindings: isFlag('dropUnusedBindings', '--drop-unused-bindings'),
  sourceMap: isFlag('sourceMap', '--source-map'),
} satisfies { [Option in keyof (CompileOptions & LinkOptions) | 'preset']?: Term };

export const framed = (diagnostics: FileDiagnostic[], name: string, source: Source, colors: Colors): string =>
  formatDiagnostics(inTermsOf(TERMS, diagnostics), name, source, colors);

/** For what the library throws when it refuses options. */
export const withFlags = (message: string): string =>
  [respelled(message, TERMS), ...hintsFor(message, TERMS)].join('; ');
