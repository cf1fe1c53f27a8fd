// Everything that a link carries.
import * as v from 'valibot';
import { GPUS } from '../amd/analysis';

export const LANGUAGES = {
  wgsl: 'WGSL',
  vertex: 'GLSL vertex',
  fragment: 'GLSL fragment',
  compute: 'GLSL compute',
  spirv: 'SPIR-V',
};
export const TARGETS = { wgsl: 'WGSL', glsl: 'GLSL ES', spirv: 'SPIR-V', ir: 'Sinter IR' };
export const LEVELS = { none: 'None', quick: 'Quick', speed: 'Speed', size: 'Size' };
export const FLIPS = { '': 'Not set', canvas: 'Canvas', texture: 'Texture', uniform: 'Uniform', none: 'None' };
export const PROVOKING_VERTICES = { '': 'Not set', first: 'First', either: 'Either' };
export const DEPTHS = { '': 'Not set', true: 'Remap', false: 'Keep' };
export const TABS = { output: 'Output', assembly: 'Assembly', passes: 'Passes', reflection: 'Reflection' };
export const REFLECTED = { source: 'Source', output: 'Output' };

export const keyOf = <Key extends string>(labels: Record<Key, string>) => v.picklist(Object.keys(labels) as Key[]);

const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text);

/** A field that is added needs a default, so that older links still open. */
export const StateSchema = v.object({
  // The editor holds every line break as one character, and diagnostics' offsets must agree with it.
  source: v.pipe(
    v.string(),
    v.transform((text) => text.replace(/\r\n?/g, '\n')),
  ),
  /** SPIR-V's bytes in base64. Its `source` is empty. */
  module: v.optional(v.pipe(v.string(), v.check(isBase64)), ''),
  language: v.optional(keyOf(LANGUAGES), 'wgsl'),
  /** Empty for all of them. */
  entryPoint: v.optional(v.string(), ''),
  overrides: v.optional(v.record(v.string(), v.union([v.number(), v.boolean()])), {}),
  target: v.optional(keyOf(TARGETS), 'wgsl'),
  level: v.optional(keyOf(LEVELS), 'speed'),
  minify: v.optional(v.boolean(), false),
  mangle: v.optional(v.boolean(), false),
  debug: v.optional(v.boolean(), false),
  flipY: v.optional(keyOf(FLIPS), ''),
  provokingVertex: v.optional(keyOf(PROVOKING_VERTICES), ''),
  remapDepth: v.optional(keyOf(DEPTHS), ''),
  singleLevel: v.optional(v.boolean(), false),
  fastMath: v.optional(v.boolean(), false),
  gpu: v.optional(v.picklist(GPUS), 'navi21'),
  waveSize: v.optional(v.picklist([32, 64]), 64),
  tab: v.optional(keyOf(TABS), 'output'),
  reflected: v.optional(keyOf(REFLECTED), 'source'),
});

export type State = v.InferOutput<typeof StateSchema>;

export type Language = State['language'];

export type Update = (change: Partial<State>) => void;

export const stateWith = (given: v.InferInput<typeof StateSchema>): State => v.parse(StateSchema, given);

/** Only the controls that do not belong to a shader. */
export const withoutShader = (state: State): State => ({
  ...state,
  source: '',
  module: '',
  entryPoint: '',
  overrides: {},
});
