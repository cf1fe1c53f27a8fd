// The words that GLSL has taken, for the reader that refuses them and the writer that avoids them.
import { words } from '../text/words';

/** `a{b,c}{,d}` stands for ab, abd, ac and acd. */
export function expand(patterns: string): string[] {
  return words(patterns).flatMap((pattern) => {
    const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(pattern) ?? [];
    return choices ? choices.split(',').flatMap((choice) => expand(before + choice + after)) : pattern;
  });
}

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

export const RESERVED_100 = `${RESERVED_ALWAYS} packed switch default flat sampler{3D,2DShadow}`;

export const RESERVED_300 = `${RESERVED_ALWAYS} attribute varying coherent restrict readonly writeonly resource atomic_uint
noperspective patch sample subroutine common partition active filter {,i,u}image{1D,2D,3D,Cube,1DArray,2DArray,Buffer}
image{1D,2D}{,Array}Shadow sampler1DArray{,Shadow} {i,u}sampler{1D,1DArray,2DRect} {,i,u}sampler{Buffer,2DMS,2DMSArray}`;

export const FUNCTIONS_100 = `radians degrees {,a}{sin,cos,tan} pow {exp,log}{,2} {,inverse}sqrt abs sign floor ceil fract mod
min max clamp mix {,smooth}step length distance dot cross normalize faceforward reflect refract matrixCompMult
{less,greater}Than{,Equal} equal notEqual any all not dFd{x,y} fwidth texture{2D,2DProj,Cube}{,Lod,LodEXT,GradEXT}`;

/** Those that ES 3.00 adds. */
export const FUNCTIONS_300 = `{,a}{sin,cos,tan}h trunc round{,Even} modf is{nan,inf} floatBitsTo{Int,Uint} {,u}intBitsToFloat
{,un}pack{Snorm,Unorm,Half}2x16 outerProduct transpose determinant inverse textureSize texelFetch{,Offset}
texture{,Proj}{,Lod,Grad}{,Offset}`;

/** Every word that a writer must not declare, in either version of GLSL ES. */
export const takenWords = (): string[] =>
  expand([KEYWORDS_100, KEYWORDS_300, RESERVED_100, RESERVED_300, FUNCTIONS_100, FUNCTIONS_300, 'main'].join(' '));

/** WebGL also keeps for itself these prefixes, and any name with two underscores in a row. */
export const RESERVED_NAME = /^(gl_|webgl_|_webgl_)|__/;
