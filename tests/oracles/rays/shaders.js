// Shaders with ray queries, for glslang. Each traces its invocation's ray, and stores what it hit first.
// `fixed` has the flags and the mask that it uses instead of the ray's. tests/support/rays/ has the layouts.

export const RECORD = new URL('radv.jsonl', import.meta.url);

const HEAD = `#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing_position_fetch : require
#extension GL_EXT_nonuniform_qualifier : require
struct Ray { vec3 origin; float near; vec3 direction; float far; uint flags; uint mask; };
layout(binding = 0) uniform accelerationStructureEXT scenes[2];
layout(binding = 1) readonly buffer Rays { Ray rays[]; };
layout(binding = 2) writeonly buffer Results { vec4 results[]; };
#define START(q, flags, mask) rayQueryInitializeEXT(q, scenes[0], flags, mask, ray.origin, ray.near, ray.direction, ray.far)
#define JUDGE(q) { \\
  int primitive = rayQueryGetIntersectionPrimitiveIndexEXT(q, false); \\
  if (rayQueryGetIntersectionTypeEXT(q, false) == gl_RayQueryCandidateIntersectionAABBEXT) \\
    rayQueryGenerateIntersectionEXT(q, float(primitive + 2) + 0.125 * rayQueryGetIntersectionInstanceIdEXT(q, false)); \\
  else if (primitive % 3 != 0) rayQueryConfirmIntersectionEXT(q); }
#define FINISH(q) while (rayQueryProceedEXT(q)) JUDGE(q)
#define RESULT(q) (rayQueryGetIntersectionTypeEXT(q, true) == 0 ? vec4(0) : vec4( \\
  rayQueryGetIntersectionTypeEXT(q, true), rayQueryGetIntersectionTEXT(q, true), \\
  rayQueryGetIntersectionPrimitiveIndexEXT(q, true), rayQueryGetIntersectionInstanceIdEXT(q, true)))
`;

const compute = (size, body, declarations = '') => ({
  stage: 'compute',
  source: `${HEAD}layout(local_size_x = ${size}) in; ${declarations}
    void main() { uint i = gl_GlobalInvocationID.x; Ray ray = rays[i]; ${body} }`,
  size,
});

const fragment = (body, declarations = '') => ({
  stage: 'fragment',
  source: `${HEAD}${declarations}
    void main() { uint i = uint(gl_FragCoord.x) + 8 * uint(gl_FragCoord.y); Ray ray = rays[i]; ${body} }`,
});

/** All is opaque, and AABBs are skipped. */
const OPAQUE_TRIANGLES = 1 | 512;
const OPAQUE = `rayQueryEXT q; START(q, ${OPAQUE_TRIANGLES}, 0xff); rayQueryProceedEXT(q); results[i] = RESULT(q);`;
const ANY = 'rayQueryEXT q; START(q, ray.flags, ray.mask); FINISH(q) results[i] = RESULT(q);';
const SHADOW = `rayQueryEXT q; START(q, ${OPAQUE_TRIANGLES | 4}, 0xff); rayQueryProceedEXT(q);
  results[i] = vec4(rayQueryGetIntersectionTypeEXT(q, true));`;
const TRACE = `vec4 finish(rayQueryEXT q) { FINISH(q) return RESULT(q); }
  vec4 trace(Ray ray) { rayQueryEXT q; START(q, 0, 0xff); return finish(q); }`;
const PLAIN = { fixed: { flags: 0, mask: 0xff } };

export const RAY_SHADERS = {
  'opaque, compute': { ...compute(64, OPAQUE), fixed: { flags: OPAQUE_TRIANGLES, mask: 0xff } },
  'opaque, fragment': { ...fragment(OPAQUE), fixed: { flags: OPAQUE_TRIANGLES, mask: 0xff } },
  'shadow, compute': { ...compute(32, SHADOW), fixed: { flags: OPAQUE_TRIANGLES | 4, mask: 0xff } },
  'shadow, fragment': { ...fragment(SHADOW), fixed: { flags: OPAQUE_TRIANGLES | 4, mask: 0xff } },
  'any flags, compute': compute(64, ANY),
  'any flags, fragment': fragment(ANY),
  'passed to a function': { ...fragment('results[i] = trace(ray);', TRACE), ...PLAIN },
  'beside shared memory': {
    ...compute(
      64,
      'kept[i] = ray.far; barrier(); ray.far = kept[i ^ 1]; results[i] = trace(ray) + (kept[i] - ray.far);',
      `shared float kept[64]; ${TRACE}`,
    ),
    ...PLAIN,
  },
  'no room in LDS': {
    ...compute(
      64,
      'kept[i * 250] = ray.far; barrier(); ray.far = kept[(i ^ 1) * 250]; results[i] = trace(ray);',
      `shared float kept[16000]; ${TRACE}`,
    ),
    ...PLAIN,
  },
  'two in turn': {
    ...compute(
      64,
      `rayQueryEXT q; START(q, 1, 0xff); while (rayQueryProceedEXT(q));
      results[i + 64] = RESULT(q); results[i] = trace(ray);`,
      TRACE,
    ),
    ...PLAIN,
  },
  'two at once': {
    ...compute(
      64,
      `rayQueryEXT a, b; START(a, 0, 0xff); START(b, 2, 1);
      while (rayQueryProceedEXT(a)) { JUDGE(a) if (rayQueryProceedEXT(b)) rayQueryTerminateEXT(b); }
      results[i] = RESULT(a);`,
    ),
    ...PLAIN,
  },
  'an array': {
    ...compute(
      64,
      `rayQueryEXT q[2]; START(q[i & 1], 0, 0xff); START(q[~i & 1], 2, 1);
      FINISH(q[i & 1]) results[i] = RESULT(q[i & 1]);`,
    ),
    ...PLAIN,
  },
  'in a loop': {
    ...fragment(
      'vec4 hit; for (uint n = 0; n <= (i & 1); n++) { hit = trace(ray); if (hit.x != 0) ray.far = hit.y + 0.001; } results[i] = hit;',
      TRACE,
    ),
    ...PLAIN,
  },
  'a scene for each lane': {
    ...compute(
      64,
      `rayQueryEXT q;
      rayQueryInitializeEXT(q, scenes[nonuniformEXT(i & 1)], 0, 0xff, ray.origin, ray.near, ray.direction, ray.far);
      FINISH(q) results[i] = RESULT(q);`,
    ),
    scenes: 2,
    ...PLAIN,
  },
};
