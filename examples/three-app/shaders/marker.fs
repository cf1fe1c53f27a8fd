precision highp float;
#include "./lib/waves"
varying vec2 vPlace;

void main() {
  float brightness = 0.6 + 0.4 * ripple(vPlace, 30.0);
  #ifdef HILLY
    gl_FragColor = vec4(brightness, 0.0, 0.0, 1.0);
  #else
    gl_FragColor = vec4(0.0, 0.0, brightness, 1.0);
  #endif
}
