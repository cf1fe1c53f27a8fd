#include <common>
#include <fog_pars_fragment>
#include ../lib/waves.glsl

uniform vec3 uSun;

varying vec2 vUv;
varying float vHeight;

const vec3 grass = vec3(0.20, 0.50, 0.10);

vec3 groundColour() {
  vec3 colour = mix(grass, vec3(0.8, 0.7, 0.4), saturate(0.5 + vHeight));
  #ifdef STRIPES
    colour *= 0.6 + 0.4 * stripe(vUv.x, STRIPES);
  #endif
  return colour;
}

void main() {
  gl_FragColor = vec4(groundColour() * uSun.z, 1.0);
  #include <colorspace_fragment>
  #include <fog_fragment>
}
