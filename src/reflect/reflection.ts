// What reflection says of a shader. It is all plain data, so it survives `JSON.stringify` and `postMessage`.
import type { StageName } from '../text/source-options';

export type { StageName };

export interface TypeInfo {
  /** As WGSL spells it, aliases resolved: `vec3f`, `array<Light, 4>`, `texture_2d<f32>`. */
  name: string;
  /** In bytes; 0 for a texture or sampler. An array of unknown length counts as one element. */
  size: number;
  align: number;
  /** Of a struct. */
  members?: MemberInfo[];
  /** An array's element. */
  format?: TypeInfo;
  /** An array's length; 0 where the buffer decides. */
  count?: number;
  /** The distance between an array's elements or a matrix's columns. */
  stride?: number;
  /** Of a matrix that a block stores by rows. Its `stride` is then the distance between those. */
  rowMajor?: true;
}

export interface MemberInfo {
  name: string;
  type: TypeInfo;
  offset: number;
  /** These two include what `@size` and `@align` ask for. */
  size: number;
  align: number;
}

export interface VariableInfo {
  name: string;
  type: TypeInfo;
  size: number;
}

/** The `size` of an array of resources is that of one. */
export interface ResourceInfo extends VariableInfo {
  /** These two are -1 in GLSL ES, where the host chooses. */
  group: number;
  binding: number;
  resourceType: 'uniform' | 'storage' | 'texture' | 'storageTexture' | 'sampler';
  access: 'read' | 'write' | 'read_write';
}

export interface OverrideInfo {
  name: string;
  type: TypeInfo;
  /** Its `@id`, if it has one. */
  id?: number;
  /** Whether a pipeline that uses it must give it a value. */
  required: boolean;
  /** The value that `overrides` gave it, or else its default, where that is a constant. */
  value?: number | boolean;
}

/** An input or output of a stage. */
export interface StageVariable {
  /** '' for a result that is not a struct. */
  name: string;
  type: TypeInfo;
  locationType: 'location' | 'builtin';
  /** The number, or the name of the builtin; -1 where GLSL ES leaves it to the linker. */
  location: number | string;
  interpolation?: string;
  sampling?: string;
  blendSource?: number;
  invariant?: true;
}

export type ViewDimension = '1d' | '2d' | '2d-array' | '3d' | 'cube' | 'cube-array';

/** The `GPUTextureFormat`s that a storage texture can have. */
export type StorageTextureFormat =
  | `${'r' | 'rg' | 'rgba'}${8 | 16}${'unorm' | 'snorm' | 'uint' | 'sint'}`
  | `${'r' | 'rg' | 'rgba'}${'16float' | '32uint' | '32sint' | '32float'}`
  | 'bgra8unorm'
  | 'rgb10a2unorm'
  | 'rgb10a2uint'
  | 'rg11b10ufloat';

/** A `GPUBindGroupLayoutEntry`. */
export interface BindGroupLayoutEntry {
  binding: number;
  visibility: number;
  buffer?: { type: 'uniform' | 'storage' | 'read-only-storage'; minBindingSize: number };
  sampler?: { type: 'filtering' | 'non-filtering' | 'comparison' };
  texture?: {
    sampleType: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint';
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: {
    access: 'read-only' | 'write-only' | 'read-write';
    format: StorageTextureFormat;
    viewDimension: ViewDimension;
  };
  externalTexture?: Record<string, never>;
}

/** A `GPUBindGroupLayoutDescriptor`. */
export interface BindGroupLayout {
  group: number;
  entries: BindGroupLayoutEntry[];
}

export interface EntryPointInfo {
  name: string;
  stage: StageName | 'other';
  inputs: StageVariable[];
  outputs: StageVariable[];
  /** Of a compute shader. Each size is a number, the name of an override, or null for a longer override expression. */
  workgroupSize?: (number | string | null)[];
  /** These three hold what the entry point statically uses. */
  resources: ResourceInfo[];
  immediates: VariableInfo[];
  overrides: OverrideInfo[];
  /** The names of each texture and sampler that are used together. */
  textureSamplerPairs: { texture: string; sampler: string }[];
  /** One for each group that the entry point uses, in order. */
  bindGroupLayouts: BindGroupLayout[];
}

export interface BindingPoint {
  group: number;
  binding: number;
  /** In GLSL output, of a texture or sampler that comes from an array: which element it is. */
  element?: number;
}

/** A loose uniform, or a part of one, as `getActiveUniform` would list it. */
export interface GatheredUniform {
  /** `lights[1].colour`. An array of numbers, vectors or matrices is one entry, without brackets. */
  name: string;
  /** As WGSL would spell it. A bool takes four bytes. */
  type: string;
  offset: number;
  /** Of an array. */
  count?: number;
  arrayStride?: number;
  matrixStride?: number;
}

/** After a translation between GLSL and WGSL: each name on the GLSL side, and its place on the WGSL side. */
export interface GlslInterface {
  /** The block in which loose uniforms were gathered. */
  uniformBlock?: BindingPoint & { size: number; uniforms: GatheredUniform[] };
  blocks: (BindingPoint & { name: string })[];
  /** The blocks that WGSL declares as arrays of words. Their types here are the source's. */
  wordBlocks?: string[];
  samplers: { name: string; texture?: BindingPoint; sampler?: BindingPoint }[];
  /** Read-only storage buffers, which GLSL ES reads from `RGBA32UI` textures. */
  dataTextures: (BindingPoint & { name: string })[];
  /** A vertex stage's attributes and a fragment stage's colours; a matrix or array takes a run of locations. */
  inputs: { name: string; location: number }[];
  outputs: { name: string; location: number }[];
  /** With `points: 'quads'`. */
  points?: PointQuads;
}

/** How to draw points: `draw(vertexCount, count, 0, first)`, with a pipeline that has these settings. */
export interface PointQuads {
  topology: 'triangle-strip';
  cullMode: 'none';
  /** For each vertex buffer that held a value for each point. */
  stepMode: 'instance';
  vertexCount: 4;
  /** The uniform, in `uniformBlock`, to set to the width and height of the viewport in pixels. */
  targetSize: string;
}

export interface Reflection {
  /** `other` has SPIR-V's geometry, tessellation, mesh and ray tracing stages, if the module has any. */
  entry: Record<StageName, EntryPointInfo[]> & { other?: EntryPointInfo[] };
  uniforms: ResourceInfo[];
  /** Storage buffers and storage textures. */
  storage: ResourceInfo[];
  textures: ResourceInfo[];
  samplers: ResourceInfo[];
  immediates: VariableInfo[];
  overrides: OverrideInfo[];
  /** The structs in buffers and in the stages' inputs and outputs. */
  structs: TypeInfo[];
  glsl?: GlslInterface;
}
