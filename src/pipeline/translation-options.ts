/** Where a uniform block or a sampler goes. */
export interface Slot {
  group?: number;
  binding: number;
  /** For the sampler half of a combined sampler. By default, the next binding that is free. */
  samplerBinding?: number;
}

/** The choices in translating between GLSL and WGSL. docs/translation.md explains each. */
export interface TranslationOptions {
  /** The group of whatever has no `set` and no slot; 0 by default. */
  group?: number;
  /** Slots by GLSL name: `map`, `maps[1]`, a block's name, or the gathered block's. */
  bindings?: Record<string, Slot>;
  /** Appended to a combined sampler's name to name its sampler half; `_sampler` by default. */
  samplerSuffix?: string;
  /** The name of the block that gathers the loose uniforms; `uniforms` by default. */
  uniformBlock?: string;
  /** The padding of that block. `wgsl` is tighter, and needs the language feature `uniform_buffer_standard_layout`. */
  uniformLayout?: 'std140' | 'wgsl';
  /** Locations of inputs and outputs by name, as `bindAttribLocation` gives them. */
  locations?: Record<string, number>;
  /**
   * Makes up for the other API's Y axis, for drawing to a texture, to a canvas, or to either as a uniform says. With
   * `none` the host does. A shader whose result depends on the direction of Y is refused without it.
   */
  flipY?: 'texture' | 'canvas' | 'uniform' | 'none';
  /**
   * WebGL takes a `flat` value from a primitive's last vertex, and WebGPU and Vulkan from its first. With `first` the
   * host makes both take the same one; `either` says that all vertices give the same value.
   */
  provokingVertex?: 'first' | 'either';
  /** The shadow textures that have one mip level, by name, or `true` for all. WGSL cannot choose a level of those. */
  singleLevel?: boolean | readonly string[];
  /** The WebGPU formats of storage images by name, or one for all that state none. */
  imageFormats?: string | Record<string, string>;
  /** What push constants become in WGSL. By default they are immediates if they fit in 64 bytes. */
  pushConstants?: 'immediate' | 'uniform';
  /** How the host gives WGSL the base vertex and base instance of a draw. By default in overrides, with a warning. */
  baseIndices?: 'override' | 'uniform';
  /**
   * For WGSL, which has no `gl_PointSize` or `gl_PointCoord`. With `quads`, linked stages draw each point as an instanced
   * quad. `none` says that the host draws no points with the shader.
   */
  points?: 'quads' | 'none';
  /** Maps clip-space depth between WebGL's -1..1 and WebGPU's 0..1. By default, wherever the source's API and the target's differ. */
  remapDepth?: boolean;
  /** `false` leaves out the bounds checks that the source language asks for and the target does not make. */
  robust?: boolean;
}
