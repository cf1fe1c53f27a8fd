// Type IDs. Scalars, vectors and matrices need no table: the ID spells the scalar, the rows and the columns.
// Every other type is a row of the module's type table, from `Type.FirstInTable` on.

/** An enum is the one integer type that TypeScript and AssemblyScript share. */
export const enum Int {}

export const enum Type {
  Void,
  Bool,
  I32,
  U32,
  F32,
  F16,
  /** The abstract types serve the readers. No node has one. */
  AbstractInt,
  AbstractFloat,
  FirstInTable = 128,
}

const enum Shape {
  ScalarMask = 7,
  RowsShift = 3,
  ColumnsShift = 5,
}

/** One lane gives the scalar itself. */
export function vectorOf(scalar: Type, lanes: Int): Type {
  return scalar | ((lanes - 1) << Shape.RowsShift);
}

export function matrixOf(scalar: Type, columns: Int, rows: Int): Type {
  return vectorOf(scalar, rows) | ((columns - 1) << Shape.ColumnsShift);
}

export function isScalar(type: Type): boolean {
  return type !== Type.Void && type <= Type.AbstractFloat;
}

export function isVector(type: Type): boolean {
  return type > Type.AbstractFloat && type < 1 << Shape.ColumnsShift;
}

export function isScalarOrVector(type: Type): boolean {
  return type !== Type.Void && type < 1 << Shape.ColumnsShift;
}

export function isMatrix(type: Type): boolean {
  return type >= 1 << Shape.ColumnsShift && type < Type.FirstInTable;
}

/** The component type of a scalar, vector or matrix, and `Void` for any other type. */
export function scalarOf(type: Type): Type {
  return type < Type.FirstInTable ? type & Shape.ScalarMask : Type.Void;
}

/** 1 for a scalar, the size of a vector, the rows of a matrix. */
export function lanesOf(type: Type): Int {
  return ((type >> Shape.RowsShift) & 3) + 1;
}

/** 1 for a scalar or vector. */
export function columnsOf(matrix: Type): Int {
  return (matrix >> Shape.ColumnsShift) + 1;
}

export function columnOf(matrix: Type): Type {
  return matrix & ((1 << Shape.ColumnsShift) - 1);
}

/** The same shape with other components. */
export function withScalar(type: Type, scalar: Type): Type {
  return (type & ~Shape.ScalarMask) | scalar;
}

export function isFloat(type: Type): boolean {
  const scalar = scalarOf(type);
  return scalar === Type.F32 || scalar === Type.F16 || scalar === Type.AbstractFloat;
}

export function isInteger(type: Type): boolean {
  const scalar = scalarOf(type);
  return scalar === Type.I32 || scalar === Type.U32 || scalar === Type.AbstractInt;
}

/** The type of a matrix product, or `Void` if there is none. */
export function productOf(left: Type, right: Type): Type {
  const scalar = scalarOf(left);
  if (scalar !== scalarOf(right)) return Type.Void;
  if (isVector(left))
    return isMatrix(right) && lanesOf(left) === lanesOf(right) ? vectorOf(scalar, columnsOf(right)) : Type.Void;
  return isMatrix(left) && columnsOf(left) === lanesOf(right)
    ? matrixOf(scalar, columnsOf(right), lanesOf(left))
    : Type.Void;
}

export const enum Kind {
  /** Void, a scalar, a vector or a matrix. */
  Basic,
  Array,
  Struct,
  Pointer,
  Atomic,
  Texture,
  Sampler,
}

export const enum Space {
  Function,
  Private,
  Workgroup,
  Uniform,
  Storage,
  Immediate,
  /** Stage inputs and outputs, for the languages that declare them as variables. */
  Input,
  Output,
}

export const enum Access {
  Read = 1,
  Write = 2,
  ReadWrite = 3,
}

export const enum Dimension {
  D1,
  D2,
  D3,
  Cube,
}

export const enum TextureFlag {
  Arrayed = 1 << 0,
  Multisampled = 1 << 1,
  Depth = 1 << 2,
  Storage = 1 << 3,
  External = 1 << 4,
  /** A texture and its sampler in one handle, as in GLSL. */
  Combined = 1 << 5,
}

/** The lower-case name is WGSL's. */
export const enum TexelFormat {
  None,
  R8Unorm,
  R8Snorm,
  R8Uint,
  R8Sint,
  Rg8Unorm,
  Rg8Snorm,
  Rg8Uint,
  Rg8Sint,
  Rgba8Unorm,
  Rgba8Snorm,
  Rgba8Uint,
  Rgba8Sint,
  Bgra8Unorm,
  R16Unorm,
  R16Snorm,
  R16Uint,
  R16Sint,
  R16Float,
  Rg16Unorm,
  Rg16Snorm,
  Rg16Uint,
  Rg16Sint,
  Rg16Float,
  Rgba16Unorm,
  Rgba16Snorm,
  Rgba16Uint,
  Rgba16Sint,
  Rgba16Float,
  R32Uint,
  R32Sint,
  R32Float,
  Rg32Uint,
  Rg32Sint,
  Rg32Float,
  Rgba32Uint,
  Rgba32Sint,
  Rgba32Float,
  Rgb10a2Unorm,
  Rgb10a2Uint,
  Rg11b10Ufloat,
}
