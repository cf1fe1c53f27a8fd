// The entry `sinter/shadertoy`: a toy's `mainImage` as a pair of WGSL stages. It imports `sinter`, and holds no compiler.
import { SHADERTOY_CHANNELS, SHADERTOY_INPUTS, SHADERTOY_MAIN } from '../glsl/preludes';
import { Lines } from '../text/lines';
import {
  type CompileOptions,
  type CompileResult,
  compile,
  type Diagnostic,
  type GlslInterface,
  type Reflection,
  ShaderError,
  type Span,
} from './index';

const SAMPLER_TYPES = { '2d': 'sampler2D', cube: 'samplerCube', '3d': 'sampler3D' };
const FLIPS = { canvas: 'canvas', buffer: 'texture' } as const;

export type ChannelDimension = keyof typeof SAMPLER_TYPES;

type Passed = 'defines' | 'include' | 'group' | 'optimize' | 'minify' | 'unroll' | 'fastMath' | 'robust' | 'verify';

export interface ToyOptions extends Pick<CompileOptions, Passed> {
  /** The text of the tab "Common". */
  common?: string;
  /** What `iChannel0` to `iChannel3` are. One that is left out is `'2d'`. */
  channels?: readonly (ChannelDimension | undefined)[];
  /** `'canvas'`, the default, draws upright. `'buffer'` draws into a texture that a channel can read. */
  target?: keyof typeof FLIPS;
}

/** A span counts from the start of its tab. */
interface InTab {
  span: Span;
  tab: 'image' | 'common';
}

export interface ToyDiagnostic extends Omit<Diagnostic, 'related'>, InTab {
  related?: (InTab & { message: string })[];
}

export interface Channel {
  /** 0 for `iChannel0`. */
  index: number;
  dimension: ChannelDimension;
  binding: number;
  /** Absent if the toy only fetches texels, or asks for the size. */
  samplerBinding?: number;
}

export interface Toy {
  /** Draw three vertices, with no buffers. */
  vertex: string;
  fragment: string;
  /** The buffer that `packInputs` fills. Absent if the toy reads nothing of it. */
  uniformBlock?: GlslInterface['uniformBlock'];
  /** Those that the toy uses. */
  channels: Channel[];
  /** Of `fragment`. */
  reflection: Reflection;
  warnings: ToyDiagnostic[];
}

/** A number, or an array or typed array. An array of vectors, such as `iChannelResolution`, may be nested or flat. */
type ToyValue = number | Iterable<ToyValue>;

/** By name. */
export type ToyInputs = Record<string, ToyValue | undefined> & { iResolution: Iterable<number> };

const VERTEX = `@vertex
fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
}
`;

/** Translates one pass of a toy. Throws `ShaderError`, whose diagnostics are `ToyDiagnostic`s. */
export function shadertoy(image: string, options: ToyOptions = {}): Toy {
  const { common = '', channels = [], target = 'canvas', ...passed } = options;
  if (typeof image !== 'string' || typeof common !== 'string') throw new TypeError("a toy's tabs must be strings");
  if (!Array.isArray(channels) || channels.length > SHADERTOY_CHANNELS.length)
    throw new TypeError('channels must be an array of up to four');
  const dimensions = SHADERTOY_CHANNELS.map((_, i): ChannelDimension => channels[i] ?? '2d');
  const samplers = SHADERTOY_CHANNELS.map(
    (name, i) => `uniform ${choice('a channel', dimensions[i], SAMPLER_TYPES)} ${name};\n`,
  );
  const prelude = SHADERTOY_INPUTS + samplers.join('') + SHADERTOY_MAIN;
  // The empty line keeps a final backslash from joining the tabs.
  const head = `${prelude}${common}\n\n`;
  const flipY = choice('target', target, FLIPS);

  function inTab({ start, end }: Span): InTab {
    const isCommon = start >= prelude.length && start < head.length;
    const [text, base] = isCommon ? [common, prelude.length] : [image, head.length];
    const within = (offset: number) => Math.min(Math.max(offset - base, 0), text.length);
    return { span: new Lines(text).span(within(start), within(end)), tab: isCommon ? 'common' : 'image' };
  }
  const located = ({ related, ...diagnostic }: Diagnostic): ToyDiagnostic => ({
    ...diagnostic,
    ...inTab(diagnostic.span),
    ...(related && {
      related: related
        .filter(({ span }) => span.start >= prelude.length)
        .map((note) => ({ ...note, ...inTab(note.span) })),
    }),
  });

  let result: CompileResult;
  try {
    result = compile(head + image, { ...passed, from: 'glsl', stage: 'fragment', to: 'wgsl', flipY });
  } catch (error) {
    throw error instanceof ShaderError ? errorOf(error.diagnostics.map(located)) : error;
  }
  const { code, reflection, warnings } = result;
  return {
    vertex: VERTEX,
    fragment: code,
    ...usedBy(reflection, dimensions),
    reflection,
    warnings: warnings.map(located),
  };
}

function choice<Value>(option: string, key: string, table: Record<string, Value>): Value {
  if (Object.hasOwn(table, key)) return table[key];
  throw new RangeError(`${option} is ${JSON.stringify(key)}, but must be one of: ${Object.keys(table).join(', ')}`);
}

function errorOf(diagnostics: ToyDiagnostic[]): ShaderError {
  const error = new ShaderError(diagnostics);
  if (diagnostics.find(({ severity }) => severity === 'error')?.tab === 'common')
    error.message = `Common tab: ${error.message}`;
  return error;
}

/** A bind group for `layout: 'auto'` has to have just these. */
function usedBy({ entry, glsl }: Reflection, dimensions: ChannelDimension[]): Pick<Toy, 'uniformBlock' | 'channels'> {
  const { uniformBlock, samplers } = glsl as GlslInterface;
  const used = (point?: { binding: number }) =>
    entry.fragment[0].resources.find(({ binding }) => binding === point?.binding)?.binding;
  const channels = SHADERTOY_CHANNELS.flatMap((name, index) => {
    const halves = samplers.find((sampler) => sampler.name === name);
    const [binding, samplerBinding] = [used(halves?.texture), used(halves?.sampler)];
    if (binding === undefined) return [];
    return { index, dimension: dimensions[index], binding, ...(samplerBinding !== undefined && { samplerBinding }) };
  });
  return { ...(used(uniformBlock) !== undefined && { uniformBlock }), channels };
}

const partsOf = (value?: ToyValue): ToyValue[] => (value && typeof value === 'object' ? [...value] : [value ?? 0]);

const numbersIn = (value?: ToyValue): number[] =>
  partsOf(value).flatMap((part) => (typeof part === 'object' ? numbersIn(part) : (part ?? 0)));

/** The numbers of each element of an array. In a flat one, each has `lanes` of them. */
function elementsOf(array: ToyValue | undefined, lanes: number): number[][] {
  const parts = partsOf(array);
  if (parts.some((part) => typeof part === 'object')) return parts.map(numbersIn);
  return Array.from({ length: Math.ceil(parts.length / lanes) }, (_, i) =>
    numbersIn(parts.slice(i * lanes, (i + 1) * lanes)),
  );
}

/** The bytes of a toy's `uniformBlock`. An input that is left out is zero, but for a pixel's aspect, which is 1. */
export function packInputs({ uniformBlock }: Pick<Toy, 'uniformBlock'>, inputs: ToyInputs): ArrayBuffer {
  const [width, height, aspect = 1] = inputs.iResolution;
  const values: ToyInputs = { ...inputs, iResolution: [width, height, aspect], sinterTargetHeight: height };
  const bytes = new ArrayBuffer(uniformBlock?.size ?? 0);
  for (const { name, type, offset, count, arrayStride = 0, matrixStride = 0 } of uniformBlock?.uniforms ?? []) {
    const words = new (/^f32$|f$/.test(type) ? Float32Array : Int32Array)(bytes);
    const [columns, rows] = [Number(/^mat(\d)/.exec(type)?.[1] ?? 1), Number(/(?:vec|x)(\d)/.exec(type)?.[1] ?? 1)];
    const elements = count ? elementsOf(values[name], columns * rows) : [numbersIn(values[name])];
    for (const [i, element] of elements.slice(0, count).entries()) {
      for (const [lane, value] of element.slice(0, columns * rows).entries())
        words[(offset + i * arrayStride + Math.floor(lane / rows) * matrixStride) / 4 + (lane % rows)] = value;
    }
  }
  return bytes;
}
