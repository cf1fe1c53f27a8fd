// The rules by which memory is laid out, one step at a time. Whoever walks a type applies them.
//
// std140 and std430: OpenGL 4.6, section 7.6.2.2, "Standard Uniform Block Layout", whose rule numbers these are.
// scalar: Vulkan, "Offset and Stride Assignment", where it is the scalar alignment.
// WGSL: "Alignment and Size", "Structure Member Layout" and "Array Layout".
import { Int, lanesOf, scalarBytes, Type } from './types';

export const enum Layout {
  Std140,
  Std430,
  Scalar,
  Wgsl,
  Count,
}

/** The alignment of a `vec4`, to which std140 rounds up. */
const LINE: Int = 16;

export function sizeOfVector(type: Type): Int {
  return lanesOf(type) * scalarBytes(type);
}

/**
 * Of a scalar or a vector. Rules 1 to 3, and WGSL: a vector of two or four aligns to its size, and one of three as one
 * of four. Scalar: it aligns as its component.
 */
export function alignOfVector(type: Type, layout: Layout): Int {
  if (layout === Layout.Scalar) return scalarBytes(type);
  return scalarBytes(type) * (lanesOf(type) === 3 ? 4 : lanesOf(type));
}

/**
 * Of an array, a matrix or a struct, from the greatest alignment among its parts. Rules 4 to 10: std140 rounds that up
 * to a `vec4`'s, and std430 "is identical to std140, except" that it does not. Nor do scalar and WGSL.
 */
export function alignOfComposite(partAlign: Int, layout: Layout): Int {
  return layout === Layout.Std140 && partAlign < LINE ? LINE : partAlign;
}

/**
 * Between the columns of a matrix, or its rows if it is row-major. Rules 5 and 7, and WGSL: a matrix lies as an array
 * of those vectors. Scalar: they follow each other with no gap.
 */
export function strideOfMatrix(vector: Type, layout: Layout): Int {
  return layout === Layout.Scalar ? sizeOfVector(vector) : alignOfComposite(alignOfVector(vector, layout), layout);
}
