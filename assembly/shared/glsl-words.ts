// The words that GLSL ES has taken: sections 3.7 and 8 of its 1.00 specification, and 3.8 and 8 of its 3.00.
// White space parts the patterns, in which `a{b,c}{,d}` stands for ab, abd, ac and acd.

/** The keywords and type names of GLSL ES 1.00. */
export const KEYWORDS_100 = `attribute const uniform varying break continue do for while if else in out inout true false
{low,medium,high}p precision invariant discard return struct void bool int float {,b,i}vec{2,3,4} mat{2,3,4}
sampler{2D,Cube}`;

/** Those that ES 3.00 adds. */
export const KEYWORDS_300 = `layout centroid flat smooth switch case default uint uvec{2,3,4} mat{2,3,4}x{2,3,4}
sampler{3D,2DArray,2DShadow,CubeShadow,2DArrayShadow} {i,u}sampler{2D,3D,Cube,2DArray}`;

export const RESERVED_ALWAYS = `asm class union enum typedef template this goto inline noinline volatile public static extern
external interface long short double half fixed unsigned superp input output {h,d,f}vec{2,3,4} sizeof cast namespace
using sampler{1D,1DShadow,2DRect,3DRect,2DRectShadow}`;

export const RESERVED_ONLY_100 = 'packed switch default flat sampler{3D,2DShadow}';

export const RESERVED_ONLY_300 = `attribute varying coherent restrict readonly writeonly resource atomic_uint
noperspective patch sample subroutine common partition active filter {,i,u}image{1D,2D,3D,Cube,1DArray,2DArray,Buffer}
image{1D,2D}{,Array}Shadow sampler1DArray{,Shadow} {i,u}sampler{1D,1DArray,2DRect} {,i,u}sampler{Buffer,2DMS,2DMSArray}`;

export const FUNCTIONS_100 = `radians degrees {,a}{sin,cos,tan} pow {exp,log}{,2} {,inverse}sqrt abs sign floor ceil fract mod
min max clamp mix {,smooth}step length distance dot cross normalize faceforward reflect refract matrixCompMult
{less,greater}Than{,Equal} equal notEqual any all not dFd{x,y} fwidth texture{2D,2DProj,Cube}{,Lod,LodEXT,GradEXT}`;

/** Those that ES 3.00 adds. */
export const FUNCTIONS_300 = `{,a}{sin,cos,tan}h trunc round{,Even} modf is{nan,inf} floatBitsTo{Int,Uint} {,u}intBitsToFloat
{,un}pack{Snorm,Unorm,Half}2x16 outerProduct transpose determinant inverse textureSize texelFetch{,Offset}
texture{,Proj}{,Lod,Grad}{,Offset}`;
