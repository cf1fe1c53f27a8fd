// Chooses among a builtin's signatures, and defines the words that they are written in.
import {
  Access,
  columnsOf,
  Dimension,
  isMatrix,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  Space,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
  withScalar,
} from '../../../../assembly/shared/types';
import { SCALAR_NAMES } from '../../../ir/type-names';
import type { PointerType, TextureType } from '../../../ir/types';
import { alternatives } from '../../../text/suggest';
import type { BuiltinFunction, Overload, Signature } from './signatures';
import { Holds, isAbstractScalar, type WgslTypes } from './types';

/** Each in the order in which WGSL prefers to convert an abstract number. */
const FAMILIES: Record<string, Type[]> = {
  bool: [Type.Bool],
  i32: [Type.I32],
  u32: [Type.U32],
  f32: [Type.F32],
  integer: [Type.I32, Type.U32],
  texel: [Type.F32, Type.I32, Type.U32],
  float: [Type.AbstractFloat, Type.F32, Type.F16],
  signed: [Type.AbstractInt, Type.I32, Type.AbstractFloat, Type.F32, Type.F16],
  number: [Type.AbstractInt, Type.I32, Type.U32, Type.AbstractFloat, Type.F32, Type.F16],
  scalar: [Type.AbstractInt, Type.I32, Type.U32, Type.AbstractFloat, Type.F32, Type.F16, Type.Bool],
};

/** One attempt at a call. */
interface Trial {
  table: WgslTypes;
  name: string;
  scalar: Type;
  /** The type of the first argument. */
  shape: Type;
  /** Set by the texture parameter, which comes before all that depend on it. */
  texture: TextureType;
}

/** Gives the type that a word stands for, `Void` if the argument cannot be one, or `ABSENT`. */
type Pattern = (trial: Trial, argument: Type) => Type;

/** This texture takes no such parameter. */
const ABSENT = -1 as Type;

const when = (condition: unknown, type: Type): Type => (condition ? type : Type.Void);
const isCube = ({ texture }: Trial): boolean => texture.dimension === Dimension.Cube;
const axes = ({ texture }: Trial): number => Math.min(texture.dimension + 1, 3);
const int: Pattern = (_, argument) => (scalarOf(argument) === Type.U32 ? Type.U32 : Type.I32);

function pointer(test: (pointer: PointerType, trial: Trial) => boolean): Pattern {
  return (trial, argument) => {
    const info = trial.table.get(argument);
    return when(info.kind === Kind.Pointer && test(info, trial), argument);
  };
}

const PATTERNS: Record<string, Pattern> = {
  bool: () => Type.Bool,
  i32: () => Type.I32,
  u32: () => Type.U32,
  f32: () => Type.F32,
  int,
  S: (t) => t.scalar,
  T: (t) => when(isScalarOrVector(t.shape), withScalar(t.shape, t.scalar)),
  V: (t) => when(isVector(t.shape), withScalar(t.shape, t.scalar)),
  M: (t) => when(isMatrix(t.shape), withScalar(t.shape, t.scalar)),
  'T<bool>': (t) => withScalar(t.shape, Type.Bool),
  vec2: (t) => vectorOf(t.scalar, 2),
  vec3: (t) => vectorOf(t.scalar, 3),
  vec4: (t) => vectorOf(t.scalar, 4),
  square: (t) => when(columnsOf(t.shape) === lanesOf(t.shape), PATTERNS.M(t, t.shape)),
  transposed: (t) => matrixOf(t.scalar, lanesOf(t.shape), columnsOf(t.shape)),
  exponent: (t) => withScalar(t.shape, t.scalar === Type.AbstractFloat ? Type.AbstractInt : Type.I32),
  struct: (t) => t.table.resultOf(t.name, PATTERNS.T(t, t.shape) || t.scalar),

  sampler: (t) => t.table.sampler(false),
  sampler_comparison: (t) => t.table.sampler(true),
  coords: (t) => vectorOf(Type.F32, axes(t)),
  position: (t, argument) => when(!isCube(t), vectorOf(int(t, argument), axes(t))),
  layer: (t, argument) => (t.texture.flags & TextureFlag.Arrayed ? int(t, argument) : ABSENT),
  offset: (t) => (isCube(t) || axes(t) === 1 ? ABSENT : vectorOf(Type.I32, axes(t))),
  size: (t) => vectorOf(Type.U32, isCube(t) ? 2 : axes(t)),

  'ptr<storage,array>': pointer(
    ({ element, space }, { table }) =>
      space === Space.Storage && table.kindOf(element) === Kind.Array && table.holds(element, Holds.RuntimeArray),
  ),
  'ptr<atomic>': pointer(
    ({ element, access }, { table, scalar }) => access === Access.ReadWrite && element === table.atomic(scalar),
  ),
  'ptr<workgroup>': pointer(
    ({ element, space }, { table }) =>
      space === Space.Workgroup &&
      (table.kindOf(element) === Kind.Atomic || !table.holds(element, Holds.Inconstructible)),
  ),
  contents: ({ table, shape }) => {
    const element = table.elementOf(shape);
    return table.kindOf(element) === Kind.Atomic ? table.elementOf(element) : element;
  },
};

const flagged = (texture: TextureType, flags: TextureFlag) => (texture.flags & ~TextureFlag.Arrayed) === flags;

const TEXTURE_CLASSES: Record<string, (texture: TextureType) => unknown> = {
  sampled: (t) => flagged(t, 0 as TextureFlag),
  mipmapped: (t) => TEXTURE_CLASSES.sampled(t) && t.dimension !== Dimension.D1,
  gatherable: (t) => TEXTURE_CLASSES.mipmapped(t) && t.dimension !== Dimension.D3,
  plain: (t) => !t.flags && t.dimension === Dimension.D2,
  depth: (t) => flagged(t, TextureFlag.Depth),
  multisampled: (t) => flagged(t, TextureFlag.Multisampled),
  depth_multisampled: (t) => flagged(t, TextureFlag.Depth | TextureFlag.Multisampled),
  external: (t) => flagged(t, TextureFlag.External),
  storage: (t) => t.format,
  readable: (t) => t.format && t.access & Access.Read,
  writable: (t) => t.access & Access.Write,
  arrayed: (t) => t.flags & TextureFlag.Arrayed,
};

/** The words not yet defined are optional parameters and lists of texture classes. */
function patternOf(word: string): Pattern {
  PATTERNS[word] ??= word[0] === '[' ? PATTERNS[word.slice(1, -1)] : texturePattern(word.split('|'));
  return PATTERNS[word];
}

function texturePattern(classes: string[]): Pattern {
  return (trial, argument) => {
    const info = trial.table.get(argument);
    if (info.kind !== Kind.Texture || info.element !== trial.scalar) return Type.Void;
    trial.texture = info;
    return when(
      classes.some((name) => TEXTURE_CLASSES[name](info)),
      argument,
    );
  };
}

/** Abstract overloads serve only where `isConstant`: every argument is a const-expression. */
export function resolveOverload(
  table: WgslTypes,
  builtin: BuiltinFunction,
  args: readonly Type[],
  isConstant: boolean,
): Overload | undefined {
  // Types that no table numbers mean the same in every module, and then so does the overload, short of a struct.
  const key = args.reduce(
    (key, type) => (type < Type.FirstInTable ? key * Type.FirstInTable + type : Number.NaN),
    isConstant ? 3 : 2,
  );
  const overload = builtin.overloads.get(key) ?? findOverload(table, builtin, args, isConstant);
  if (overload && !Number.isNaN(key) && overload.result < Type.FirstInTable) builtin.overloads.set(key, overload);
  return overload;
}

function findOverload(
  table: WgslTypes,
  { name, signatures }: BuiltinFunction,
  args: readonly Type[],
  isConstant: boolean,
): Overload | undefined {
  const trial = { table, name, scalar: Type.Void, shape: args[0], texture: undefined } as unknown as Trial;
  for (const signature of signatures) {
    for (const scalar of FAMILIES[signature.family]) {
      if (isAbstractScalar(scalar) && !isConstant) continue;
      trial.scalar = scalar;
      const overload = match(trial, signature, args);
      if (overload) return overload;
    }
  }
  return undefined;
}

function match(trial: Trial, signature: Signature, args: readonly Type[]): Overload | undefined {
  const parameters: Type[] = [];
  let hasOffset = false;
  for (const word of signature.parameters) {
    const argument = args[parameters.length] ?? Type.Void;
    const type = patternOf(word)(trial, argument);
    if (type === ABSENT || (argument === Type.Void && word[0] === '[')) continue;
    if (type === Type.Void || !trial.table.converts(argument, type)) return undefined;
    parameters.push(type);
    hasOffset = word === '[offset]';
  }
  if (parameters.length < args.length) return undefined;
  return { parameters, result: signature.result ? PATTERNS[signature.result](trial, Type.Void) : Type.Void, hasOffset };
}

const GLOSSARY: Record<string, string> = {
  T: 'T is S or a vector of S',
  V: 'V is a vector of S',
  M: 'M is a matrix of S',
  square: 'square is a square matrix of S',
  int: 'int is i32 or u32',
  exponent: 'exponent is i32, in the shape of T',
  coords: 'coords has an f32 for each axis of the texture',
  position: 'position has an i32 or u32 for each axis',
  layer: 'layer is an i32 or u32, for array textures only',
};

/** The signatures, one a line, for a call that matches none. */
export function describeOverloads({ name, signatures }: BuiltinFunction): string {
  const spell = (word: string, scalar: string) => {
    if (word.split('|')[0] in TEXTURE_CLASSES) return `${word} texture of ${scalar}`;
    return word === 'S' ? scalar : word.replace(/^vec\d/, `$&<${scalar}>`);
  };
  const lines = signatures.map(({ family, parameters, result }) => {
    const scalars = FAMILIES[family]
      .filter((scalar) => !isAbstractScalar(scalar))
      .map((scalar) => SCALAR_NAMES[scalar]);
    const isGeneric = scalars.length > 1 || parameters[0] === 'T';
    const [returned, ...taken] = [result, ...parameters].map((word) => spell(word, isGeneric ? 'S' : family));
    const where = isGeneric ? `, where S is ${alternatives(scalars)}` : '';
    return `  ${name}(${taken.join(', ')})${result && ` -> ${returned}`}${where}`;
  });
  const used = Object.keys(GLOSSARY).filter((word) => signatures.some(({ parameters }) => parameters.includes(word)));
  return ['the candidates are:', ...lines, ...used.map((word) => GLOSSARY[word])].join('\n');
}
