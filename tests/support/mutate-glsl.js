// What `mutate` and `mangle` do to GLSL.
import { isOperand, startsStatement, swapWithin, words } from './mutate.js';

const FAMILIES = [
  `void bool int uint float vec2 vec3 vec4 ivec2 ivec3 uvec4 bvec2 bvec3 mat2 mat3 mat4 mat2x3 sampler2D samplerCube
   sampler3D sampler2DArray sampler2DShadow isampler2D`,
  'const uniform in out inout attribute varying buffer shared flat centroid invariant lowp mediump highp',
  'break continue return discard',
  'abs sign floor fract sqrt normalize length all any not dFdx transpose inverse determinant isnan floatBitsToInt',
  'min max pow step dot cross distance reflect atan mod modf lessThan equal outerProduct matrixCompMult',
  'clamp mix smoothstep refract faceforward',
  'texture texture2D textureCube textureProj textureLod textureGrad textureOffset texelFetch textureSize texture2DProj',
  'gl_Position gl_FragCoord gl_FragColor gl_FragData gl_FragDepth gl_PointSize gl_FrontFacing gl_VertexID gl_DepthRange',
  'x y z w r s xy zw rg xyz rgb zyx xx xyzw rgba',
  'if ifdef ifndef elif else endif define undef line',
  '+ - * / % & | ^ << < == != && || , = += *= /=',
].map(words);

const LITERALS = words('0 1 2 4 32 1u 0.0 1.0 .5 1.f -1 true false 2147483648 1e39 0x7fffffff 010 vec2(1) mat2(2.)');
const WRAPPERS = words(
  '(-$&) !$& ~$& $&[0] $&[1].x $&.x $&.yx $&++ --$& ($&,$&) ($&=$&) (true?$&:$&) $&.length() vec3($&)',
);
const QUALIFIERS = words('const in out uniform flat invariant highp lowp layout(location=1) layout(std140) centroid');

/** Each `$` becomes a name from nearby. */
const STATEMENTS =
  `break; | continue; | return; | return $; | discard; | $ = $; | $++; | $(); | $ *= $; | $ == $; | $[$]; |
  float $; | int $ = 1; | const float fresh = $; | float fresh[2]; | struct $ { float $; }; | precision lowp float; |
  for (int i = 0; i < 2; i++) | for (;;) | while ($ > $) | do { continue; } while (false); | if ($ == $) | case 1: |
  switch (1) { case 0: $; default: break; } | \n#define $ $\n | \n#define $(a) a\n | \n#if $\n#endif\n | \n#undef $\n`.split(
    ' |',
  );

const isWord = (text) => /^[A-Za-z_]/.test(text);

/** Weighted. Each gives nothing where the shader has no place for it. */
export const GLSL_MUTATIONS = [
  [10, (site) => swapWithin(FAMILIES, site)],
  [3, (site) => site.find(isWord) && site.replace(site.nearbyName())],
  [4, (site) => site.find((text) => /^\.?\d|^true$|^false$/.test(text)) && site.replace(site.random.pick(LITERALS))],
  [1, (site) => site.find(isOperand) && site.replace(site.random.pick(LITERALS))],
  [3, (site) => site.find(isOperand) && site.replace(site.random.pick(WRAPPERS))],
  [2, (site) => site.find((text) => FAMILIES[0].includes(text)) && site.replace(`${site.random.pick(QUALIFIERS)} $&`)],
  [2, (site) => site.find(startsStatement) && site.replace(site.random.pick(['', '$& $&', '{ $& }']), site.next(';'))],
  [
    4,
    (site) =>
      site.find(startsStatement) &&
      site.replace(`${site.random.pick(STATEMENTS).replaceAll('$', () => site.nearbyName())} $&`),
  ],
  [
    1,
    (site) =>
      site.find(() => true) && site.replace(site.random.pick(['', '$& $&', '$&[2]', ...words('( ) [] , ; . { #')])),
  ],
];
