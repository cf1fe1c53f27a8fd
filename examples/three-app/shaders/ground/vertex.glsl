#include <fog_pars_vertex>
#include ../lib/waves;

varying vec2 vUv;
varying float vHeight;

void main() {
  vUv = uv;
  #ifdef HILLY
    vHeight = hills(position.xy);
  #else
    vHeight = 0.1 * ripple(position.xy, 4.0);
  #endif
  vec4 mvPosition = modelViewMatrix * vec4(position.xy, 0.5 * vHeight, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}
