// The signatures of the builtin functions, other than those that take a texture.
import { Op } from '../../../../assembly/shared/ops';
import {
  Access,
  columnOf,
  columnsOf,
  lanesOf,
  matrixOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../../assembly/shared/types';
import { OP_NAMES } from '../../../ir/enum-names';
import { expand } from '../../words';
import type { Signature } from '../program';

export interface BuiltinFunction {
  name: string;
  /** `None` where no one opcode has its meaning. */
  op: Op;
  signatures: Signature[];
}

/**
 * A row has: the first version; the scalars and the shapes that T may have; signatures, each a result and then
 * parameters; and names, with an opcode where that is not their own.
 *
 * Shapes are `any` (scalar or vector), `vec`, `one`, `mat` and `square`. S is T's scalar, and B, I, U and F are T's shape
 * in bool, int, uint and float. For a matrix, C is a column, R a row and X the transpose. b, i, u and f are scalars, 2, 3
 * and 4 vectors of float, w a uvec4, and v void. `&` marks an `out` parameter and `*` an `inout` one.
 */
const TABLE = `100 f any TT radians degrees {,a}{sin,cos,tan} {exp,log}{,2} sqrt inversesqrt=inverseSqrt floor ceil fract
100 f any TT abs sign normalize dFdx=dpdx dFdy=dpdy fwidth
100 f any TTT pow atan reflect
100 f any TTT,TTS mod min max
100 f any TTTT,TTSS clamp
100 f any TTTT,TTTS mix
100 f any TTT,TST step
100 f any TTTT,TSST smoothstep
100 f any ST length
100 f any STT distance dot
100 f one 333 cross
100 f any TTTT faceforward=faceForward
100 f any TTTS refract
100 f mat TTT matrixCompMult
100 fiu vec BTT lessThan=less lessThanEqual=lessEqual greaterThan=greater greaterThanEqual=greaterEqual
100 fiub vec BTT equal notEqual
100 b vec ST any all
100 b vec TT not
300 f any TT {,a}{sin,cos,tan}h trunc round roundEven=round
300 i any TT abs sign
300 iu any TTT,TTS min max
300 iu any TTTT,TTSS clamp
300 f any TTTB mix
300 f any TT&T modf
300 f any BT isnan=isNan isinf=isInf
300 f any IT floatBitsToInt=bitcast
300 f any UT floatBitsToUint=bitcast
300 i any FT intBitsToFloat=bitcast
300 u any FT uintBitsToFloat=bitcast
300 f one u2 packSnorm2x16=pack2x16snorm packUnorm2x16=pack2x16unorm packHalf2x16=pack2x16float
300 f one 2u unpackSnorm2x16=unpack2x16snorm unpackUnorm2x16=unpack2x16unorm unpackHalf2x16=unpack2x16float
300 f mat TCR outerProduct
300 f mat XT transpose
300 f square ST determinant
300 f square TT inverse
450 iub any TTTB mix
450 f any TTTT fma
450 f any TT&I frexp
450 f any TTI ldexp
450 f any TT dFdxCoarse=dpdxCoarse dFdxFine=dpdxFine dFdyCoarse=dpdyCoarse dFdyFine=dpdyFine fwidth{Coarse,Fine}
450 f one u4 packSnorm4x8=pack4x8snorm packUnorm4x8=pack4x8unorm
450 f one 4u unpackSnorm4x8=unpack4x8snorm unpackUnorm4x8=unpack4x8unorm
450 iu any TTii bitfieldExtract=extractBits
450 iu any TTTii bitfieldInsert=insertBits
450 iu any TT bitfieldReverse=reverseBits
450 iu any IT bitCount=countOneBits findLSB=firstTrailingBit findMSB=firstLeadingBit
450 u any TTT&T uaddCarry usubBorrow
450 u any vTT&T&T umulExtended
450 i any vTT&T&T imulExtended
450 iu one T*TT atomic{Add,Min,Max,And,Or,Xor,Exchange}
450 iu one T*TTT atomicCompSwap=atomicCompareExchange
450 f one v barrier memoryBarrier{,Buffer,Shared,Image} groupMemoryBarrier
450 f one b subgroupElect
450 f one bb subgroup{All,Any} allInvocations=subgroupAll anyInvocation=subgroupAny
450 f one bb allInvocationsEqual
450 fiu any bT subgroupAllEqual
450 f one wb subgroupBallot
450 fiu any TT subgroup{,Inclusive,Exclusive}{Add,Mul} subgroup{Min,Max,BroadcastFirst}
450 fiu any TT subgroupQuadSwapHorizontal=quadSwapX subgroupQuadSwapVertical=quadSwapY
450 fiu any TT subgroupQuadSwapDiagonal=quadSwapDiagonal
450 iu any TT subgroup{And,Or,Xor}
450 fiu any TTu subgroupBroadcast subgroupShuffle{,Xor,Up,Down} subgroupQuadBroadcast=quadBroadcast`;

interface Entry {
  opName: string;
  /** Each is a row's first four words. */
  rows: string[][];
  byVersion: Map<number, BuiltinFunction>;
}

let entries: Map<string, Entry> | undefined;

function entriesByName(): Map<string, Entry> {
  if (entries) return entries;
  entries = new Map();
  for (const line of TABLE.split('\n')) {
    const row = line.split(' ');
    for (const word of expand(row.splice(4).join(' '))) {
      const [name, opName = name] = word.split('=');
      if (!entries.has(name)) entries.set(name, { opName, rows: [], byVersion: new Map() });
      entries.get(name)?.rows.push(row);
    }
  }
  return entries;
}

export const builtinNames = (version: number): string[] =>
  [...entriesByName()].filter(([, { rows }]) => +rows[0][0] <= version).map(([name]) => name);

/** A function's signatures are spelled out when it is first called. */
export function builtinNamed(name: string, version: number): BuiltinFunction | undefined {
  const entry = entriesByName().get(name);
  let builtin = entry?.byVersion.get(version);
  if (!builtin && entry && +entry.rows[0][0] <= version) {
    const signatures = entry.rows.filter((row) => +row[0] <= version).flatMap(signaturesOf);
    builtin = { name, op: Math.max(OP_NAMES.indexOf(entry.opName), Op.None), signatures };
    entry.byVersion.set(version, builtin);
  }
  return builtin;
}

const scalarNamed = (letter: string): Type => 'vbiuf'.indexOf(letter.toLowerCase());

function signaturesOf([, scalars, shapes, patterns]: string[]): Signature[] {
  const sizes = shapes === 'one' ? [1] : shapes === 'any' ? [1, 2, 3, 4] : [2, 3, 4];
  const types = [...scalars].map(scalarNamed).flatMap((scalar) =>
    sizes.flatMap((size) => {
      if (shapes === 'mat') return sizes.map((rows) => matrixOf(scalar, size, rows));
      return shapes === 'square' ? matrixOf(scalar, size, size) : vectorOf(scalar, size);
    }),
  );
  const spelled = new Map<string, Signature>();
  for (const pattern of patterns.split(',')) {
    for (const type of types) {
      const [result, ...parameters] = [...pattern.matchAll(/([&*]?)(.)/g)].map(([, mark, letter]) => ({
        type: typeFor(letter, type),
        direction: mark === '&' ? Access.Write : mark === '*' ? Access.ReadWrite : Access.Read,
      }));
      spelled.set(`${parameters.map((parameter) => parameter.type)}`, { result: result.type, parameters });
    }
  }
  return [...spelled.values()];
}

function typeFor(letter: string, type: Type): Type {
  switch (letter) {
    case 'T':
      return type;
    case 'S':
      return scalarOf(type);
    case 'C':
      return columnOf(type);
    case 'R':
      return vectorOf(Type.F32, columnsOf(type));
    case 'X':
      return matrixOf(Type.F32, lanesOf(type), columnsOf(type));
    case 'w':
      return vectorOf(Type.U32, 4);
  }
  if (+letter) return vectorOf(Type.F32, +letter);
  return letter < 'a' ? withScalar(type, scalarNamed(letter)) : scalarNamed(letter);
}
