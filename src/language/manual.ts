// A line on each builtin, and the names of its parameters. A row is the names that share it, the parameters in brackets,
// and the line. `*` in a name stands for any letters, and the first row that matches counts.

const FUNCTIONS = `
abs (x) The magnitude of x.
sign (x) -1, 0 or 1, as x is below, at or above zero.
min (a b) The smaller of the two.
max (a b) The larger of the two.
clamp (x low high) x, kept between low and high.
saturate (x) x, kept between 0 and 1.
floor (x) x, rounded down.
ceil (x) x, rounded up.
round roundEven (x) The nearest whole number.
trunc (x) x, rounded towards zero.
fract (x) x - floor(x).
mod (x y) x - y * floor(x / y), which has the sign of y.
modf (x whole) Splits x into its fraction and its whole part.
frexp (x exponent) Splits x into a fraction and a power of two.
ldexp (x exponent) x times two to the exponent.
degrees (radians) Converts an angle to degrees.
radians (degrees) Converts an angle to radians.
sqrt (x) The square root.
inverseSqrt inversesqrt (x) 1 / sqrt(x).
exp (x) e to the power of x.
exp2 (x) Two to the power of x.
log (x) The natural logarithm.
log2 (x) The logarithm to base two.
pow (x y) x to the power of y. A negative x gives no reliable result.
sin cos tan (angle) The angle is in radians.
asin acos (x) The inverse function, in radians, for x from -1 to 1.
atan atan2 (y x) The angle whose tangent is given, in radians. With y and x, their signs choose the quadrant.
sinh cosh tanh (x) The hyperbolic function.
asinh acosh atanh (x) The inverse of the hyperbolic function.
step (edge x) 0 where x is below the edge, and otherwise 1.
smoothstep (edge0 edge1 x) Goes smoothly from 0 at the first edge to 1 at the second.
mix (a b t) Blends from a at t = 0 to b at t = 1.
select (ifFalse ifTrue condition) Chooses between two values. Both are evaluated.
fma (a b c) a * b + c.
quantizeToF16 (x) x, rounded to the precision of an f16.
length (x) The length of a vector.
distance (a b) length(a - b).
dot (a b) The dot product.
dot4*Packed (a b) The dot product of four bytes in each word.
cross (a b) The cross product.
normalize (x) The vector of length 1 in the same direction.
reflect (incident normal) The direction after bouncing off a surface. The normal should have length 1.
refract (incident normal eta) The direction after entering a surface, or zero for total reflection.
faceForward faceforward (normal incident reference) The normal if dot(incident, reference) is negative, and otherwise its opposite.
determinant (m) The determinant.
inverse (m) The inverse of a square matrix.
transpose (m) Swaps rows and columns.
outerProduct (column row) The matrix that a column times a row makes.
matrixCompMult (a b) Multiplies component by component.
all (x) Whether every component is true.
any (x) Whether some component is true.
not (x) Negates each component.
equal notEqual lessThan* greaterThan* (a b) Compares component by component.
isnan (x) Whether x is not a number.
isinf (x) Whether x is infinite.
bitcast *BitsTo* (x) The same bits as another type.
countLeadingZeros (x) How many zero bits lie above the highest one.
countTrailingZeros (x) How many zero bits lie below the lowest one.
countOneBits bitCount (x) How many bits are set.
firstLeadingBit findMSB (x) The position of the highest bit that differs from the sign. All ones if there is none.
firstTrailingBit findLSB (x) The position of the lowest bit that is set. All ones if there is none.
reverseBits bitfieldReverse (x) The bits in the opposite order.
extractBits bitfieldExtract (x offset count) Reads a range of bits. A signed type extends the sign.
insertBits bitfieldInsert (x bits offset count) Replaces a range of bits.
uaddCarry (a b carry) The sum, and its carry.
usubBorrow (a b borrow) The difference, and its borrow.
*mulExtended (a b high low) Both halves of the full product.
pack* (x) Packs the components into one number, the first in the lowest bits.
unpack* (x) Unpacks the components, the first from the lowest bits.
arrayLength (array) How many elements the bound buffer holds.
dpdx* dFdx* (x) How x changes from this pixel to the next across. It needs uniform control flow.
dpdy* dFdy* (x) How x changes from this row of pixels to the next. It needs uniform control flow.
fwidth* (x) The sum of the magnitudes of both derivatives. It needs uniform control flow.
textureSampleCompareLevel () Compares a depth with the texels of level 0, and filters the results.
textureSampleCompare () Compares a depth with the texels, and filters the results. It needs uniform control flow.
textureSampleBaseClampToEdge () Samples level 0, and stays half a texel inside the edges.
textureSampleLevel texture*Lod texture*LodOffset texture*LodEXT () Samples at the given mip level.
textureSampleGrad texture*Grad* () Samples at the mip level that the given derivatives choose.
textureGather* () One channel, or one comparison, of each of the four texels that filtering would blend.
textureDimensions textureSize imageSize () The size in texels.
textureNumLayers () How many layers the texture has.
textureNumLevels textureQueryLevels () How many mip levels the texture has.
textureNumSamples textureSamples imageSamples () How many samples each texel has.
textureLoad texelFetch* imageLoad () Reads one texel by its whole coordinates, with no filtering.
textureStore imageStore () Writes one texel.
texture*Proj* () Divides the coordinates by their last component, and samples.
textureSample* texture textureOffset texture2D textureCube () Samples a texture. In a fragment shader derivatives choose the mip level, which needs uniform control flow.
atomicLoad (memory) Reads atomically.
atomicStore (memory value) Writes atomically.
atomicCompareExchangeWeak (memory expected value) Writes the value if the memory holds what is expected. It may fail even then.
atomicCompSwap (memory expected value) Writes the value if the memory holds what is expected, and gives what it held.
atomic* (memory value) Changes the memory atomically, and gives what it held before.
workgroupBarrier barrier () Waits for the whole workgroup, and orders accesses to its shared memory.
storageBarrier () Waits for the whole workgroup, and orders its accesses to storage buffers.
textureBarrier () Waits for the whole workgroup, and orders its accesses to storage textures.
memoryBarrier* groupMemoryBarrier () Orders this invocation's accesses to memory. It waits for no other.
workgroupUniformLoad (memory) Reads between two barriers, so the value counts as uniform.
subgroupElect () True for the first active invocation of the subgroup only.
subgroupBallot (condition) A bit for each active invocation whose condition holds.
subgroupBroadcastFirst (x) The value of the first active invocation.
subgroupBroadcast subgroupShuffle *uadBroadcast (x lane) The value of another invocation.
subgroupShuffleXor (x mask) The value of the invocation whose index differs by these bits.
subgroupShuffleUp subgroupShuffleDown (x delta) The value of the invocation that is so many lower, or higher.
subgroupInclusive* (x) Combines the values of the active invocations up to and including this one.
subgroupExclusive* (x) Combines the values of the active invocations before this one.
subgroupAdd subgroupMul subgroupMin subgroupMax subgroupAnd subgroupOr subgroupXor subgroupAll subgroupAny (x) Combines the values of all the active invocations.
*uadSwap* (x) The value of the neighbour in the quad.`;

const ATTRIBUTES = `
group (index) The bind group of a resource.
binding (index) The number of a resource in its bind group.
id (number) The number by which a pipeline sets an override.
align (bytes) The alignment of a member.
size (bytes) The room that a member takes.
blend_src (index) Which source of dual-source blending an output is.
location (index) The slot of a stage's input or output.
builtin (name) An input that the GPU gives, or an output that it takes.
interpolate (type sampling) How a value varies across a primitive.
invariant () The position comes out the same in each pipeline that computes it alike.
vertex fragment compute () Makes a function an entry point of this stage.
workgroup_size (x y z) How many invocations a workgroup has along each axis. One that is left out is 1.
subgroup_size (size) How many invocations a subgroup is to have.
must_use () A caller may not drop the result.
diagnostic (severity rule) Sets how the breach of a rule is reported.`;

const VALUES = `
position () vec4f: a vertex's place in clip space, or a fragment's in pixels.
gl_Position () The vertex's place in clip space.
gl_FragCoord () The fragment's place in pixels, its depth, and 1 / w.
gl_PointSize () The width of a point, in pixels.
gl_PointCoord () Where the fragment lies in its point, from 0 to 1.
gl_FragColor gl_FragData () The colour that the fragment writes.
vertex_index gl_VertexID gl_VertexIndex () The index of the vertex.
instance_index gl_InstanceID gl_InstanceIndex () The index of the instance.
front_facing gl_FrontFacing () Whether the fragment is on the front of its triangle.
frag_depth gl_FragDepth* () The depth that the fragment writes, in place of its own.
primitive_index gl_PrimitiveID () The index of the primitive.
sample_index gl_SampleID () The index of the sample. Using it runs the shader for each sample.
sample_mask gl_SampleMask* () A bit for each sample that the fragment covers.
clip_distances gl_ClipDistance () Where one of these is negative, the primitive is cut away.
local_invocation_id gl_LocalInvocationID () The invocation's place in its workgroup, along three axes.
local_invocation_index gl_LocalInvocationIndex () The invocation's place in its workgroup, as one number.
global_invocation_id gl_GlobalInvocationID () The invocation's place in the whole dispatch, along three axes.
workgroup_id gl_WorkGroupID () The workgroup's place in the dispatch, along three axes.
num_workgroups gl_NumWorkGroups () How many workgroups the dispatch has along each axis.
gl_WorkGroupSize () How many invocations a workgroup has along each axis.
subgroup_size gl_SubgroupSize () How many invocations a subgroup has.
subgroup_invocation_id gl_SubgroupInvocationID () The invocation's place in its subgroup.
subgroup_id gl_SubgroupID () The subgroup's place in its workgroup.
num_subgroups gl_NumSubgroups () How many subgroups the workgroup has.`;

export interface Entry {
  parameters: string[];
  notes: string[];
}

function manualOf(table: string): (name: string) => Entry {
  const rows = Array.from(table.matchAll(/^(.+?) \((.*?)\) (.+)/gm), ([, names, parameters, note]) => ({
    pattern: new RegExp(`^(?:${names.replaceAll(' ', '|').replaceAll('*', '\\w*')})$`),
    entry: { parameters: parameters.match(/\w+/g) ?? [], notes: [note] },
  }));
  return (name) => rows.find(({ pattern }) => pattern.test(name))?.entry ?? { parameters: [], notes: [] };
}

export const functionEntry = /* @__PURE__ */ manualOf(FUNCTIONS);
export const attributeEntry = /* @__PURE__ */ manualOf(ATTRIBUTES);
export const valueEntry = /* @__PURE__ */ manualOf(VALUES);
