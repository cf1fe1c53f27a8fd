// The codes of the findings that say where a resource, an input or an output went. A comment lists the arguments.

export const enum Placed {
  /** A loose uniform or a part of one: its name, type and offset, and an array's length and stride. */
  Uniform = 50,
  /** The block of those: its size, group, binding and `Layout`. */
  UniformBlock,
  /** This and the next: a name and a location. */
  Input,
  Output,
  /** Each point is drawn as a quad. */
  Points,
  /** The name of a block that has become an array of words. */
  Words,
  /** This and the rest: a name, a group, a binding, and which element of an array it is, or -1. */
  Block,
  DataTexture,
  Texture,
  Sampler,
  /** The sampler that goes with the texture noted last. */
  PairedSampler,
}
