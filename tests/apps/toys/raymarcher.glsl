// Its floor is filtered and shaded by derivatives, and it leans on variables that start at zero.
#if HW_PERFORMANCE == 0
#define STEPS 24
#else
#define STEPS 64
#endif

float glow;

float scene(vec3 p) {
  p -= vec3(0.3, 0.2, 0.0);
  p.yz *= turn(iTime);
  float ring = length(vec2(length(p.xz) - 0.8, p.y)) - 0.25;
  glow += 0.002 / (0.2 + ring * ring);
  return ring;
}

void march(vec3 eye, vec3 ray, out float reach) {
  for (int i; i < STEPS && reach < 12.0; i++) reach += scene(eye + ray * reach);
}

void mainImage(out vec4 O, vec2 U) {
  vec3 eye = vec3(0.0, 3.0, -2.0), ray = normalize(vec3(centred(U, iResolution), 2.5));
  ray.yz *= turn(0.95);
  float reach;
  march(eye, ray, reach);
  vec3 p = eye + ray * min(reach, 12.0), ground = eye - ray * (eye.y + 1.0) / ray.y;
#ifdef FACETED
  vec3 normal = cross(dFdy(p), dFdx(p));
#else
  vec2 e = vec2(0.01, 0.0);
  vec3 normal = vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p);
#endif
  vec2 width = 8.0 * fwidth(ground.xz), tile = smoothstep(-width, width, sin(ground.xz * 3.0));
  vec3 up = normalize(cross(dFdy(ground), dFdx(ground)));
  O.rgb += reach < 12.0 ? 0.5 + 0.5 * normalize(normal) : (0.4 + 0.3 * up) * (0.5 + 0.5 * abs(tile.x - tile.y));
  O += glow * vec4(0.5, 0.2, 0.0, 0.0);
}
