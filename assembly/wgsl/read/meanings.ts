/** What a predeclared name means. Each has a byte of payload, which the comments describe. */
export const enum Meaning {
  /** A scalar, or a vector or matrix with its component type in its name: that type. */
  Basic,
  /** `vec3` or `mat4x4`: a type with `Void` components. */
  Shape,
  Array,
  Atomic,
  Pointer,
  /** Whether it compares. */
  Sampler,
  /** Its dimension, with its flags above. */
  Texture,
  /** Its opcode. For one that gives a struct, that of the first member. */
  Builtin,
  Enumerant,
  /** Part of the language feature `buffer_view`. */
  BufferView,
}

export const DIMENSION_BITS = 2;
