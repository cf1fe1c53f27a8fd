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
  I8,
  U8,
  I16,
  U16,
  I64,
  U64,
  F64,
  /** The abstract types serve the readers. Only constants have them, and no instruction uses such a one. */
  AbstractInt,
  AbstractFloat,
  FirstInTable = 256,
}

export const enum Shape {
  ScalarMask = 15,
  RowsShift = 4,
  ColumnsShift = 6,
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

// Sets of scalar types, with a bit for each.
const FLOATS: Int = (1 << Type.F16) | (1 << Type.F32) | (1 << Type.F64) | (1 << Type.AbstractFloat);
const SIGNED: Int = (1 << Type.I8) | (1 << Type.I16) | (1 << Type.I32) | (1 << Type.I64) | (1 << Type.AbstractInt);
const UNSIGNED: Int = (1 << Type.U8) | (1 << Type.U16) | (1 << Type.U32) | (1 << Type.U64);
const ONE_BYTE: Int = (1 << Type.I8) | (1 << Type.U8);
const TWO_BYTES: Int = (1 << Type.I16) | (1 << Type.U16) | (1 << Type.F16);
const EIGHT_BYTES: Int = (1 << Type.I64) | (1 << Type.U64) | (1 << Type.F64);

function isAmong(type: Type, scalars: Int): boolean {
  return ((1 << scalarOf(type)) & scalars) !== 0;
}

export function isFloat(type: Type): boolean {
  return isAmong(type, FLOATS);
}

export function isAbstract(type: Type): boolean {
  return scalarOf(type) >= Type.AbstractInt;
}

export function isInteger(type: Type): boolean {
  return isAmong(type, SIGNED | UNSIGNED);
}

/** The sorts of scalar that instruction sets tell apart. */
export const enum NumberKind {
  Float,
  Signed,
  Unsigned,
  Bool,
}

export function numberKindOf(type: Type): NumberKind {
  if (isFloat(type)) return NumberKind.Float;
  if (isAmong(type, SIGNED)) return NumberKind.Signed;
  return isAmong(type, UNSIGNED) ? NumberKind.Unsigned : NumberKind.Bool;
}

/** Of one component. A bool takes four bytes wherever it is stored. */
export function scalarBytes(type: Type): Int {
  if (isAmong(type, TWO_BYTES)) return 2;
  return isAmong(type, ONE_BYTE) ? 1 : isAmong(type, EIGHT_BYTES) ? 8 : 4;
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
  /** Vulkan's input attachment. It is only loaded, at coordinates that count from the fragment's own. */
  Attachment = 1 << 6,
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
