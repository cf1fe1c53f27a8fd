// The words that WGSL has taken, for the reader that refuses them and the writer that avoids them.
import { Op } from '../../assembly/shared/ops';
import { ACCESS_NAMES, OP_NAMES, TEXEL_FORMAT_NAMES } from '../ir/enum-names';
import { words } from '../text/words';

export const KEYWORDS = words(`alias break case const const_assert continue continuing default diagnostic discard else
enable false fn for if let loop override requires return struct switch true var while`);

export const RESERVED_WORDS = words(`NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto
await become cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept
const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum
explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp
impl implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of
operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public
readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef typeid
typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`);

export const TEXTURE_TYPE_NAMES = words(`1d 2d 2d_array 3d cube cube_array multisampled_2d depth_2d depth_2d_array
depth_cube depth_cube_array depth_multisampled_2d storage_1d storage_2d storage_2d_array storage_3d external`).map(
  (name) => `texture_${name}`,
);

/** The opcodes among the builtins that WGSL has no function for. */
const NAMELESS_OPS = [
  Op.ModfFraction,
  Op.FrexpFraction,
  Op.FrexpExponent,
  Op.IsNan,
  Op.IsInf,
  Op.Inverse,
  Op.TextureSampleCompareBias,
  Op.TextureSampleCompareLod,
  Op.TextureSampleCompareGrad,
  Op.AtomicExchanged,
];

/** Every type, type generator, enumerant and builtin function. A declaration may shadow any of them. */
export function predeclaredNames(): string[] {
  const names =
    words(`bool i32 u32 f32 f16 array atomic ptr buffer sampler sampler_comparison function private workgroup
uniform storage immediate arrayLength select bitcast min max modf frexp bufferView bufferArrayView bufferLength
atomicStoreMin atomicStoreMax`);
  for (const rows of '234') {
    for (const suffix of ['', ...'iufh']) names.push(`vec${rows}${suffix}`);
    for (const columns of '234') for (const suffix of ['', ...'fh']) names.push(`mat${columns}x${rows}${suffix}`);
  }
  for (let op = Op.Abs; op < Op.Count; op++) if (!NAMELESS_OPS.includes(op)) names.push(OP_NAMES[op]);
  return names.concat(TEXTURE_TYPE_NAMES, ACCESS_NAMES.slice(1), TEXEL_FORMAT_NAMES.slice(1));
}
